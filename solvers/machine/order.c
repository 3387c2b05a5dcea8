// Orders the blocks that ran, with the block solver. The rest go last, in the order that they have.
#include "solvers/blocks/solver.h"
#include "solvers/machine/plan.h"
#include "support/ranking.h"

static IndexList blocks_that(Job *job, const Plan *plan, bool ran) {
  IndexList blocks = {0};
  for (uint32_t at = 0; at < plan->flow.node_count; at++)
    if ((at == 0 || plan->flow.count[plan->order[at]] >= NEVER) == ran)
      PUSH(job, blocks, plan->order[at]);
  return blocks;
}

Graph plan_instance(Job *job, const Plan *plan) {
  IndexList ran = blocks_that(job, plan, true);
  return graph_subset(job, &plan->flow, ran.items, ran.count);
}

// How many blocks follow another one than before.
static uint32_t count_moved(const Plan *plan, const uint32_t *old_position) {
  uint32_t moved = 0;
  for (uint32_t at = 1; at < plan->flow.node_count; at++)
    moved += old_position[plan->order[at]] != old_position[plan->order[at - 1]] + 1;
  return moved;
}

uint32_t plan_order(Job *job, Plan *plan) {
  const uint32_t *old_position = positions_in(job, plan->order, plan->flow.node_count);
  IndexList ran = blocks_that(job, plan, true);
  IndexList idle = blocks_that(job, plan, false);
  Graph instance = plan_instance(job, plan);
  uint64_t budget = budget_for_compile(&instance, plan->options,
                                       heat_in_program(&plan->code->flow, plan->code->scale));
  Solution solution = solve_blocks(job, &instance, plan->options, budget, NULL);
  for (uint32_t at = 0; at < ran.count; at++)
    plan->order[at] = ran.items[solution.order[at]];
  for (uint32_t at = 0; at < idle.count; at++)
    plan->order[ran.count + at] = idle.items[at];
  return count_moved(plan, old_position);
}

uint32_t plan_order_of_copies(Job *job, Plan *plan) {
  return plan->copies.count ? plan_order(job, plan) : 0;
}
