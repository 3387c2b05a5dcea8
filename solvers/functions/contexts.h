// On whose behalf each function runs.
//
// A profile has no clock, yet what matters to a cache is which code runs at the same time. The call
// graph gives a hint: all that one call of a function sets off runs together. Each function is
// therefore a context, whose members are itself and what it calls, directly or not. A member's
// visits are passed down the graph in proportion to the counts of the calls.
#ifndef PGOCO_SOLVERS_FUNCTIONS_CONTEXTS_H
#define PGOCO_SOLVERS_FUNCTIONS_CONTEXTS_H

#include "solvers/graph/graph.h"

enum { MAX_CONTEXTS = 8 };

// A function's own context and the busiest of the others that it runs in.
typedef struct Contexts {
  uint32_t count;
  uint32_t owner[MAX_CONTEXTS];
  double visits[MAX_CONTEXTS];
} Contexts;

// One for each function of a call graph that has counts.
Contexts *find_contexts(Job *job, const Graph *calls);

#endif
