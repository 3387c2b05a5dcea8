#include "plugin/steps/counts/header_weights.h"

// LLVM scales header weights to 32 bits.
static const double HOTTEST_WEIGHT = 1 << 30;

const uint64_t *header_weights(Job *job, const Graph *flow) {
  double hottest = graph_max_count(flow);
  uint64_t *weights = NEW(job, uint64_t, flow->node_count);
  for (uint32_t block = 0; block < flow->node_count; block++)
    weights[block] = 1 + (uint64_t)(flow->count[block] / hottest * HOTTEST_WEIGHT);
  return weights;
}
