// LLVM's own analysis of block frequencies is exact for natural loops. For an irreducible loop,
// which is what copying its dispatch makes of an interpreter, it shares the flow among the loop's
// headers by their "header weights", and guesses where those are missing or stale. It has no setter
// for a frequency, so every block gets its true count as that weight.
#ifndef PGOCO_PLUGIN_STEPS_COUNTS_HEADER_WEIGHTS_H
#define PGOCO_PLUGIN_STEPS_COUNTS_HEADER_WEIGHTS_H

#include "solvers/graph/graph.h"

// For each block, its weight should it head an irreducible loop.
const uint64_t *header_weights(Job *job, const Graph *flow);

#endif
