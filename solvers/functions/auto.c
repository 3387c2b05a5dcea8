// SARSA's order, improved on the model of lines and pages.
//
// SARSA keeps callers next to callees, but its walk wanders between hot and cold code. So the walk
// is cut where the heat changes, its pieces are sorted by density, and local search does the rest.
// Where a clustering makes the better start, as it may on a graph too large for SARSA to
// learn, the search starts from that.
#include "solvers/functions/orderer.h"
#include "solvers/functions/refine.h"
#include "solvers/graph/clusters.h"
#include "support/ranking.h"

static const double MAX_DENSITY_RATIO = 4;

static const double WORK_PER_FUNCTION = 2e5;
static const double MAX_WORK = 2e8;

// Past about this many functions the cost model outgrows the processor's caches, and a unit of work
// takes longer.
static const double LARGE_COUNT = 2e4;

static uint32_t *sort_pieces(Job *job, const Graph *calls, const uint32_t *walk) {
  Clusters pieces = clusters_new(job, calls, graph_heat(job, calls));
  for (uint32_t at = 1; at < calls->node_count; at++) {
    uint32_t piece = cluster_of(&pieces, walk[at - 1]);
    double own = cluster_density(&pieces.at[walk[at]]);
    double others = cluster_density(&pieces.at[piece]);
    bool is_call =
        graph_edge(calls, walk[at - 1], walk[at]) || graph_edge(calls, walk[at], walk[at - 1]);
    if (is_call && MAX(own, others) <= MAX_DENSITY_RATIO * MIN(own, others))
      clusters_join(&pieces, piece, walk[at]);
  }
  return clusters_by_density(job, &pieces, NONE);
}

typedef struct Best {
  uint32_t *order;
  double cost;
} Best;

static void consider(Job *job, const CostModel *model, Best *best, uint32_t *order) {
  double cost = cost_total(cost_of_order(job, model, order));
  if (!best->order || cost < best->cost)
    *best = (Best){order, cost};
}

uint32_t *order_auto(Job *job, const Program *program, const Options *options) {
  uint32_t count = program->functions.count;
  CostModel model = cost_model_new(job, program);
  Best best = {0};
  uint32_t *walk = order_by(job, order_sarsa, program, options);
  consider(job, &model, &best, sort_pieces(job, &program->calls, walk));
  consider(job, &model, &best, walk);
  consider(job, &model, &best, order_by(job, order_c3, program, options));
  consider(job, &model, &best, order_by(job, order_pettis_hansen, program, options));
  double budget =
      options->effort * MIN(WORK_PER_FUNCTION * count, MAX_WORK / (1 + count / LARGE_COUNT));
  consider(job, &model, &best, refine_order(job, &model, best.order, budget, options->seed));
  consider(job, &model, &best, identity_order(job, count));
  return best.order;
}
