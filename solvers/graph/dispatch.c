#include "solvers/graph/dispatch.h"

#include "support/ranking.h"

enum {
  MIN_TARGETS = 8,
  MAX_CANDIDATES = 16, // each may cost two walks of the graph
};

// Gives the strongly connected component of `node` a label of its own, which is never zero.
static void label_component(Job *job, const Graph *flow, uint32_t node, uint32_t *component) {
  JobMark scratch = job_mark(job);
  const bool *follows = graph_reach(job, flow, node, FORWARDS);
  const bool *returns = graph_reach(job, flow, node, BACKWARDS);
  for (uint32_t other = 0; other < flow->node_count; other++)
    if (follows[other] && returns[other])
      component[other] = node + 1;
  job_release(job, scratch);
}

static bool most_targets_return(Job *job, const Graph *flow, uint32_t branch, uint32_t *component) {
  if (!component[branch])
    label_component(job, flow, branch, component);
  uint32_t returning = 0;
  FOR_OUT_EDGES (edge, flow, branch)
    returning += component[edge->to] == component[branch];
  return 2 * returning > graph_out_degree(flow, branch);
}

IndexList find_wide_branches(Job *job, const Graph *flow, double hot_count) {
  Ranking candidates = {0};
  for (uint32_t node = 0; node < flow->node_count; node++)
    if (graph_out_degree(flow, node) >= MIN_TARGETS && flow->count[node] >= MAX(hot_count, 1))
      PUSH(job, candidates, {flow->count[node], node});
  ranking_sort(&candidates);
  IndexList branches = {0};
  for (uint32_t i = 0; i < MIN(candidates.count, MAX_CANDIDATES); i++)
    PUSH(job, branches, candidates.items[i].index);
  return branches;
}

IndexList find_dispatches(Job *job, const Graph *flow, double hot_count) {
  IndexList candidates = find_wide_branches(job, flow, hot_count);
  IndexList dispatches = {0};
  uint32_t *component = NEW(job, uint32_t, flow->node_count);
  FOR_EACH (candidate, candidates)
    if (most_targets_return(job, flow, *candidate, component))
      PUSH(job, dispatches, *candidate);
  return dispatches;
}
