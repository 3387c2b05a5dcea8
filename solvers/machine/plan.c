#include "solvers/machine/plan.h"

#include "support/ranking.h"

// An indirect jump costs the same wherever its target lies, so its edges take no part in layout.
static Graph direct_edges(Job *job, const Graph *flow) {
  EdgeList edges = {0};
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++)
    if (!edge->indirect)
      PUSH(job, edges, *edge);
  Graph direct =
      graph_build(job, (PgocoGraph){flow->node_count, flow->size, edges.count, edges.items});
  direct.count = flow->count;
  return direct;
}

Plan plan_begin(Job *job, const MachineCode *code, const Options *options) {
  uint32_t count = code->flow.node_count;
  Plan plan = {.code = code,
               .options = options,
               .flow = direct_edges(job, &code->flow),
               .facts = COPY(job, BlockFacts, code->facts, count),
               .order = identity_order(job, count),
               .first_cold = count};
  plan.taken_before = taken_branches(job, &plan.flow, plan.order);
  return plan;
}

void plan_finish(Job *job, Plan *plan) {
  plan->taken_after = taken_branches(job, &plan->flow, plan->order);
  plan->changes_order = plan->copies.count || plan->first_cold < plan->flow.node_count;
  for (uint32_t at = 0; at < plan->code->flow.node_count; at++)
    plan->changes_order |= plan->order[at] != at;
  plan_validate(job, plan);
}
