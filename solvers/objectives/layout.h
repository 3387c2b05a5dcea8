// An order of a graph's nodes that knows its score and can tell what a move would gain.
#ifndef PGOCO_SOLVERS_OBJECTIVES_LAYOUT_H
#define PGOCO_SOLVERS_OBJECTIVES_LAYOUT_H

#include "solvers/graph/graph.h"

typedef struct Objective Objective;

// Exchanges the neighbouring runs of positions [begin, middle) and [middle, end). Swapping two
// nodes, moving a node or a segment, and rotating a loop are all such moves.
typedef struct Move {
  uint32_t begin, middle, end;
} Move;

typedef struct Layout {
  const Graph *graph;
  const Objective *objective;
  void *model;        // the objective's own tables
  uint32_t *order;    // the node at each position
  uint32_t *position; // of each node
  int64_t *address;   // of each position, and of the end
  double score;
  uint64_t work;        // nodes and edges touched so far
  uint64_t evaluations; // orders and moves scored so far
} Layout;

// Starts as the order 0, 1, 2, ...
Layout layout_new(Job *job, const Graph *graph, const Objective *objective);

void layout_set(Layout *layout, const uint32_t *order);
double layout_gain(Layout *layout, Move move);
void layout_apply(Layout *layout, Move move, double gain);
void layout_reverse(Layout *layout, uint32_t begin, uint32_t end);

// From scratch; `score` is kept up move by move and gathers rounding errors.
long double layout_exact_score(const Layout *layout);

static inline int64_t layout_start(const Layout *layout, uint32_t node) {
  return layout->address[layout->position[node]];
}

// How far `move` carries the node at `position`.
static inline int64_t layout_shift(const Layout *layout, Move move, uint32_t position) {
  if (position < move.begin || position >= move.end)
    return 0;
  return layout->address[position < move.middle ? move.end : move.begin] -
         layout->address[move.middle];
}

#endif
