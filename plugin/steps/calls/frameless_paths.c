// Lets the hot paths of a function return without its ever having had a frame.
//
// LLVM sets a frame up in one place, which must lead all the code that needs it. One slow path that
// joins the fast one, or two slow paths, and that place is the entry. So every call pays for pushes
// and pops that only the rare ones need. Here the prologue is copied onto each way out of the fast
// paths (solvers/machine/frames.h).
//
// scratch_registers.c has prepared the function. This step looks at the finished code afresh, so it
// is right whatever the allocator did.
#include "plugin/ledger.h"
#include "plugin/steps/calls/frames.h"
#include "plugin/steps/steps.h"

static bool was_reserved_for(const Machine *machine) {
  return ledger_read(machine->function, step_name(STEP_SCRATCH_REGISTERS), 0) > 0;
}

// Until here they have also kept LLVM from moving the prologue itself.
uint32_t release_reserved_registers(Job *job, Machine *machine) {
  (void)job;
  if (!was_reserved_for(machine))
    return 0;
  shim_release_callee_saved(machine->code);
  return 1;
}

// `detour` holds the twin of a frameless block, or the gate of an exit.
static void redirect_edges(ShimMachine *code, const Graph *flow, const FramePlan *plan,
                           const uint32_t *detour) {
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++) {
    bool is_from_region = plan->is_frameless[edge->from];
    if (plan->has_twin[edge->to] && plan->has_twin[edge->from])
      shim_redirect(code, detour[edge->from], edge->to, detour[edge->to]);
    else if (is_from_region ? plan->has_gate[edge->to] : plan->has_twin[edge->to])
      shim_redirect(code, edge->from, edge->to, detour[edge->to]);
  }
}

uint32_t move_prologue_off_paths(Job *job, Machine *machine) {
  if (!was_reserved_for(machine) || !has_plain_frame(machine))
    return 0;
  Frames frames = read_frames(job, machine);
  if (frames.prologue_size == 0 || !frames.prologue_can_move)
    return 0;
  // The prologue may be longer than was thought.
  FramePlan plan =
      plan_frames(job, &frames.flow, frames.facts, frames.prologue_size, 2 * frames.max_growth);
  if (plan.returns < 1)
    return 0;
  validate_frames(job, &frames.flow, frames.facts, &plan);

  uint32_t count = frames.flow.node_count;
  uint32_t *detour = NEW(job, uint32_t, count);
  for (uint32_t block = 0; block < count; block++) {
    if (plan.has_twin[block])
      detour[block] = shim_copy_block(machine->code, block);
    if (plan.is_exit[block]) {
      detour[block] = plan.has_gate[block] ? shim_add_jump_to(machine->code, block) : block;
      shim_add_prologue(machine->code, detour[block]);
    }
  }
  redirect_edges(machine->code, &frames.flow, &plan, detour);
  uint32_t stripped = 0;
  for (uint32_t block = 0; block < count; block++)
    if (plan.is_frameless[block]) {
      shim_strip_frame(machine->code, block);
      stripped++;
    }
  return stripped;
}
