// Orders the blocks of one function. A new solver is a file in this folder and a row in solver.c.
#ifndef PGOCO_SOLVERS_BLOCKS_SOLVER_H
#define PGOCO_SOLVERS_BLOCKS_SOLVER_H

#include "options/options.h"
#include "solvers/graph/graph.h"

typedef struct Progress {
  uint64_t evaluations;
  double best_score;
} Progress;

// Hears of each new best order, and regularly in between. Returning false stops the search.
typedef struct Observer {
  bool (*report)(void *context, Progress progress);
  void *context;
} Observer;

typedef struct Solution {
  uint32_t *order; // the entry first; 0, 1, 2, ... unless the solver beat that
  PgocoScores scores;
  long double found; // the solver's own best, which may lie below `scores.before`
} Solution;

// `observer` may be null.
Solution solve_blocks(Job *job, const Graph *graph, const Options *options, uint64_t budget,
                      const Observer *observer);

// The budget where someone waits for one answer.
uint64_t budget_for_search(const Graph *graph, const Options *options);

// The budget inside a compiler. `heat` is 1 for the program's hottest code and 0 for its coldest.
uint64_t budget_for_compile(const Graph *graph, const Options *options, double heat);

const char *solver_name(uint32_t index);

#endif
