// Where LLVM's CFIFixup pass writes the unwind tables (AArch64), it takes every block that
// lies before the prologue to have no frame. A shrink-wrapped prologue must therefore stay ahead of
// all the blocks that it leads to.
#include "solvers/machine/plan.h"

#include <string.h>

// The plan's graph lacks indirect edges and the function's lacks copies, so this walks the latter.
static bool *blocks_with_frame(Job *job, const Plan *plan, uint32_t prologue) {
  bool *has_frame = NEW(job, bool, plan->flow.node_count);
  memcpy(has_frame, graph_reach(job, &plan->code->flow, prologue, FORWARDS),
         plan->code->flow.node_count);
  for (uint32_t i = 0; i < plan->copies.count; i++)
    has_frame[plan->code->flow.node_count + i] = has_frame[plan->copies.items[i].original];
  return has_frame;
}

static uint8_t frame_on_exit(BlockFacts facts, uint8_t on_entry) {
  if (facts.has_epilogue)
    return WITHOUT_FRAME;
  return facts.has_prologue ? WITH_FRAME : on_entry;
}

const uint8_t *frames_on_entry(Job *job, const Plan *plan) {
  const Graph *flow = &plan->code->flow;
  uint8_t *frames = NEW(job, uint8_t, plan->flow.node_count);
  IndexList changed = {0};
  frames[0] = WITHOUT_FRAME;
  PUSH(job, changed, 0);
  while (changed.count) {
    uint32_t block = changed.items[--changed.count];
    uint8_t on_exit = frame_on_exit(plan->facts[block], frames[block]);
    FOR_OUT_EDGES (edge, flow, block)
      if (on_exit & ~frames[edge->to]) {
        frames[edge->to] |= on_exit;
        PUSH(job, changed, edge->to);
      }
  }
  for (uint32_t i = 0; i < plan->copies.count; i++)
    frames[flow->node_count + i] = frames[plan->copies.items[i].original];
  return frames;
}

// The position of the first block that runs in or after the prologue; NONE where no rule applies.
uint32_t first_block_with_frame(Job *job, const Plan *plan, uint32_t *prologue) {
  *prologue = NONE;
  for (uint32_t block = 0; block < plan->code->flow.node_count && plan->code->prologue_must_lead;
       block++) {
    if (plan->code->facts[block].has_prologue && *prologue != NONE)
      job_fail(job, "its prologue spans several blocks");
    if (plan->code->facts[block].has_prologue)
      *prologue = block;
  }
  if (*prologue == NONE)
    return NONE;
  const bool *has_frame = blocks_with_frame(job, plan, *prologue);
  uint32_t at = 0;
  while (!has_frame[plan->order[at]])
    at++;
  return at;
}

uint32_t plan_prologue(Job *job, Plan *plan) {
  uint32_t prologue = NONE;
  uint32_t first = first_block_with_frame(job, plan, &prologue);
  if (first == NONE)
    return 0;
  uint32_t at = first;
  while (plan->order[at] != prologue)
    at++;
  memmove(plan->order + first + 1, plan->order + first, (at - first) * sizeof *plan->order);
  plan->order[first] = prologue;
  return at > first;
}
