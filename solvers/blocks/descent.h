// Local search by segment moves, which looks only where the order has changed.
#ifndef PGOCO_SOLVERS_BLOCKS_DESCENT_H
#define PGOCO_SOLVERS_BLOCKS_DESCENT_H

#include "solvers/blocks/search.h"

typedef struct Descent {
  Search *search;
  IndexList awake; // nodes that may have a gainful move; the last is tried first
  bool *is_awake;
} Descent;

Descent descent_new(Search *search);

// Wakes every node, the hottest to be tried first.
void descent_wake_all(Descent *descent);

// Wakes the two nodes that meet at the gap before `position`.
void descent_wake_gap(Descent *descent, uint32_t position);

// Applies `move`, and wakes the nodes at its three new joints.
void descent_apply(Descent *descent, Move move, double gain);

// Makes gainful moves until no node is awake or the budget is spent.
void descend(Descent *descent);

#endif
