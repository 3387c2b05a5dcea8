// The rules that keep a plan from breaking the program. docs/architecture.md gives their reasons.
#include "solvers/machine/plan.h"
#include "support/ranking.h"

static void require(Job *job, bool holds, const char *rule) {
  if (!holds)
    job_fail(job, "its plan broke a rule: %s", rule);
}

static void validate_copies(Job *job, const Plan *plan) {
  uint32_t known = plan->code->flow.node_count;
  FOR_EACH (copy, plan->copies) {
    require(job, copy->original < known && copy->predecessor < known, "a copy names known blocks");
    require(job, plan->facts[copy->original].can_copy, "only blocks that allow it are copied");
    require(job, plan->facts[copy->predecessor].has_plain_branch,
            "only plain branches are redirected");
    known++;
  }
  require(job, known == plan->flow.node_count, "every new block is a copy");
}

static void validate_split(Job *job, const Plan *plan) {
  require(job, plan->code->can_split, "only functions that allow it are split");
  bool *is_cold = NEW(job, bool, plan->flow.node_count);
  bool has_pad[2] = {false, false};
  for (uint32_t at = 0; at < plan->flow.node_count; at++) {
    uint32_t block = plan->order[at];
    is_cold[block] = at >= plan->first_cold;
    require(job, !is_cold[block] || !must_stay_hot(plan, block), "pinned blocks stay hot");
    has_pad[is_cold[block]] |= plan->facts[block].is_landing_pad;
  }
  require(job, possible_openers(job, plan, is_cold)[plan->order[plan->first_cold]],
          "the cold section opens with code that is no landing pad and has any frame");
  require(job, !(has_pad[false] && has_pad[true]), "landing pads share one section");
}

void plan_validate(Job *job, const Plan *plan) {
  validate_copies(job, plan);
  require(job, is_permutation(job, plan->order, plan->flow.node_count),
          "each block is placed once");
  require(job, plan->order[0] == 0, "the entry stays first");
  if (plan->first_cold < plan->flow.node_count)
    validate_split(job, plan);
  uint32_t prologue = NONE;
  uint32_t first = first_block_with_frame(job, plan, &prologue);
  require(job, first == NONE || plan->order[first] == prologue,
          "the prologue leads the blocks with a frame");
}
