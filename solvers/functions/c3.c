// Call-chain clustering, after Ottoni and Maher. From the hottest function down, each one's cluster
// is put behind that of its most frequent caller, unless either has outgrown a page. The clusters
// are then sorted by density.
#include "solvers/functions/orderer.h"
#include "solvers/graph/clusters.h"
#include "support/ranking.h"

static const Edge *most_frequent_call(const Graph *calls, uint32_t callee) {
  const Edge *best = NULL;
  FOR_IN_EDGES (edge, calls, callee)
    if (!best || edge->weight > best->weight)
      best = edge;
  return best;
}

uint32_t *order_c3(Job *job, const Program *program, const Options *options) {
  (void)options;
  const Graph *calls = &program->calls;
  Clusters clusters = clusters_new(job, calls, calls->count);
  const uint32_t *by_heat = rank_by(job, calls->count, calls->node_count);
  for (uint32_t rank = 0; rank < calls->node_count; rank++) {
    const Edge *call = most_frequent_call(calls, by_heat[rank]);
    if (!call)
      continue;
    uint32_t first = cluster_of(&clusters, call->from);
    uint32_t second = cluster_of(&clusters, call->to);
    if (first != second && MAX(clusters.at[first].size, clusters.at[second].size) <= PAGE_BYTES)
      clusters_join(&clusters, first, second);
  }
  return clusters_by_density(job, &clusters, NONE);
}
