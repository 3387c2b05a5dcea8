#include "solvers/machine/function.h"

#include "support/ranking.h"

#include <math.h>

double heat_in_program(const Graph *flow, ProfileScale scale) {
  double hottest = graph_max_count(flow);
  return hottest >= scale.max_count ? 1 : log1p(hottest) / log1p(scale.max_count);
}

double taken_branches(Job *job, const Graph *flow, const uint32_t *order) {
  const uint32_t *position = positions_in(job, order, flow->node_count);
  double taken = 0;
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++)
    if (!edge->indirect && position[edge->to] != position[edge->from] + 1)
      taken += edge->weight;
  return taken;
}

// A count stands for about 10 instructions run, and a function has about 100.
double price_of_instruction(ProfileScale scale) {
  return MAX(1, 10 * scale.total_count / (100 * MAX(scale.function_count, 1)));
}
