// Moves blocks that never ran to a cold section, so that hot code packs tightly across functions.
// Moving blocks that seldom ran as well gave no steady change in L1i misses.
//
// A function with a split stack is not split: the linker looks only in a function's own section for
// the calls that need a larger stack.
#include "solvers/machine/plan.h"

// A cold part costs an unwind entry and longer jumps; a smaller one is not worth that.
enum { MIN_COLD_BYTES = 32 };

// A front-end profile adds one to each side of a branch, so there a block that never ran shows a
// count of one or a few. In a function that ran far more often, that is as good as never.
static const double FEW_RUNS = 4;
static const double FEW_RUNS_SHARE = 0.001;

// A difference of two labels, or a short jump in an asm goto, cannot reach across sections.
bool must_stay_hot(const Plan *plan, uint32_t block) {
  BlockFacts facts = plan->facts[block];
  return block == 0 || facts.is_address_taken || facts.is_in_asm_goto || !facts.can_be_cold ||
         (facts.has_prologue && plan->code->prologue_must_lead);
}

// The exception table gives one base address for all landing pads, so they move as one.
static bool *choose_cold(Job *job, const Plan *plan) {
  uint32_t count = plan->flow.node_count;
  bool *is_cold = NEW(job, bool, count);
  double few = MIN(FEW_RUNS, FEW_RUNS_SHARE * graph_max_count(&plan->code->flow));
  bool a_pad_is_hot = false;
  for (uint32_t block = 0; block < count; block++) {
    is_cold[block] = plan->flow.count[block] < MAX(NEVER, few) && !must_stay_hot(plan, block);
    a_pad_is_hot |= plan->facts[block].is_landing_pad && !is_cold[block];
  }
  for (uint32_t block = 0; block < count; block++)
    if (plan->facts[block].is_landing_pad && a_pad_is_hot)
      is_cold[block] = false;
  return is_cold;
}

// The cold section opens with code that is no landing pad. A pad at offset zero reads as "no pad",
// and the unwind entry of an empty section would shadow the next function's.
//
// Unless its unwind tables are asynchronous, AArch64 describes a whole section as its first block
// is. So that must have the frame, if any block has.
const bool *possible_openers(Job *job, const Plan *plan, const bool *is_cold) {
  uint32_t count = plan->flow.node_count;
  const uint8_t *frames = plan->code->prologue_must_lead ? frames_on_entry(job, plan) : NULL;
  bool needs_frame = false;
  for (uint32_t block = 0; frames && block < count; block++)
    needs_frame |= is_cold[block] && (frames[block] & WITH_FRAME);
  bool *can_open = NEW(job, bool, count);
  for (uint32_t block = 0; block < count; block++)
    can_open[block] = plan->facts[block].has_code && !plan->facts[block].is_landing_pad &&
                      (!needs_frame || frames[block] == WITH_FRAME);
  return can_open;
}

static uint32_t choose_opener(Job *job, const Plan *plan, const bool *is_cold) {
  const bool *can_open = possible_openers(job, plan, is_cold);
  uint32_t opener = NONE;
  uint64_t bytes = 0;
  for (uint32_t at = 0; at < plan->flow.node_count; at++) {
    uint32_t block = plan->order[at];
    if (!is_cold[block])
      continue;
    bytes += plan->flow.size[block];
    if (opener == NONE && can_open[block])
      opener = block;
  }
  return bytes >= MIN_COLD_BYTES ? opener : NONE;
}

uint32_t plan_split(Job *job, Plan *plan) {
  if (!plan->code->can_split || plan->code->scale.is_partial)
    return 0;
  uint32_t count = plan->flow.node_count;
  const bool *is_cold = choose_cold(job, plan);
  uint32_t opener = choose_opener(job, plan, is_cold);
  if (opener == NONE)
    return 0;

  uint32_t *order = NEW(job, uint32_t, count);
  uint32_t placed = 0;
  for (uint32_t at = 0; at < count; at++)
    if (!is_cold[plan->order[at]])
      order[placed++] = plan->order[at];
  plan->first_cold = placed;
  order[placed++] = opener;
  for (uint32_t at = 0; at < count; at++)
    if (is_cold[plan->order[at]] && plan->order[at] != opener)
      order[placed++] = plan->order[at];
  plan->order = order;
  return count - plan->first_cold;
}
