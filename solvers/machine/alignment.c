// Keeps a small hot loop from crossing one more cache line than it must.
//
// The assembler does the arithmetic: `.p2align 6,,N` pads only where at most N bytes are needed.
// A loop of 40 bytes gets N = 39, since with more room than that it fits where it is.
//
// Nothing else is aligned, and LLVM's 16-byte alignment, made for another order, is dropped.
// Aligning every hot jump target gained nothing on Zen 4, and lost 1% on Zen 5.
#include "solvers/machine/plan.h"

enum { MAX_LOOP_BYTES = 2 * CACHE_LINE_BYTES };

// A loop is worth padding if it makes this many times the trips at which a block counts as hot.
static const double MIN_HEAT = 4;

// Padding that is fallen through is executed, so that must be rare beside the trips.
static const double MAX_FALL_IN_SHARE = 0.125;

static double weight_between(const Graph *flow, uint32_t from, uint32_t to) {
  const Edge *edge = graph_edge(flow, from, to);
  return edge ? edge->weight : 0;
}

// The bytes from position `head` to a jump back that brings most of its runs; 0 if there is none.
static uint32_t loop_bytes(const Plan *plan, uint32_t head) {
  const Graph *flow = &plan->flow;
  uint32_t block = plan->order[head];
  uint32_t bytes = 0;
  for (uint32_t at = head;
       at < MIN(plan->first_cold, head + MAX_LOOP_BYTES) && bytes < MAX_LOOP_BYTES; at++) {
    bytes += flow->size[plan->order[at]];
    if (2 * weight_between(flow, plan->order[at], block) > flow->count[block])
      return bytes;
  }
  return 0;
}

uint32_t plan_alignment(Job *job, Plan *plan) {
  plan->max_padding = NEW(job, uint8_t, plan->flow.node_count);
  uint32_t aligned = 0;
  for (uint32_t at = 1; at < plan->first_cold; at++) {
    uint32_t block = plan->order[at];
    double falls = weight_between(&plan->flow, plan->order[at - 1], block);
    double jumps = plan->flow.count[block] - falls;
    if (jumps < MIN_HEAT * MAX(plan->code->scale.hot_count, 1) || falls > MAX_FALL_IN_SHARE * jumps)
      continue;
    uint32_t bytes = loop_bytes(plan, at);
    plan->max_padding[block] = bytes ? (uint8_t)((bytes - 1) % CACHE_LINE_BYTES) : 0;
    aligned += plan->max_padding[block] > 0;
  }
  return aligned;
}
