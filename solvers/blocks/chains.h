// A good first order in O(E log E), by merging chains of blocks greedily.
#ifndef PGOCO_SOLVERS_BLOCKS_CHAINS_H
#define PGOCO_SOLVERS_BLOCKS_CHAINS_H

#include "solvers/objectives/layout.h"

uint32_t *merge_chains(Job *job, const Layout *layout);

#endif
