// Dominators, post-dominators and natural loops, in near-linear time.
#ifndef PGOCO_SOLVERS_GRAPH_LOOPS_H
#define PGOCO_SOLVERS_GRAPH_LOOPS_H

#include "solvers/graph/graph.h"

// A node that the root does not reach has no parent, and takes no part in dominance.
typedef struct Dominators {
  uint32_t *parent; // the immediate dominator, or NONE
  uint32_t *first;  // a node's subtree holds the `span` numbers from its `first`
  uint32_t *span;
  IndexList order; // the reached nodes, each after its dominators
} Dominators;

Dominators find_dominators(Job *job, const Graph *graph);

// The root is an extra node, numbered `node_count`, which follows each node marked in `is_exit`.
Dominators find_post_dominators(Job *job, const Graph *graph, const bool *is_exit);

// A reached node dominates itself.
static inline bool dominates(const Dominators *tree, uint32_t above, uint32_t below) {
  return tree->first[below] - tree->first[above] < tree->span[above];
}

// A loop goes by the number of its header. A cycle with several ways in is no loop.
typedef struct Loops {
  uint32_t *innermost; // for each node its loop, or NONE; a header is in its own
  uint32_t *depth;     // for each node, how many loops it is in
  uint32_t *outer;     // for each header, the loop around its own, or NONE
  Dominators nesting;  // the tree in which a header stands above all of its loop
} Loops;

Loops find_loops(Job *job, const Graph *graph, const Dominators *dominators);

static inline bool loop_contains(const Loops *loops, uint32_t header, uint32_t node) {
  return dominates(&loops->nesting, header, node);
}

#endif
