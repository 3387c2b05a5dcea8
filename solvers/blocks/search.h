// What the block solvers share: a layout to work on, a budget, and the best order so far.
//
// Position 0 holds the entry, and no solver moves it. There are at least two other nodes.
#ifndef PGOCO_SOLVERS_BLOCKS_SEARCH_H
#define PGOCO_SOLVERS_BLOCKS_SEARCH_H

#include "solvers/blocks/solver.h"
#include "solvers/objectives/objective.h"
#include "support/random.h"

typedef struct Search {
  Job *job;
  const Options *options;
  const Observer *observer;
  Layout layout;
  uint32_t node_count;
  Random random;
  uint64_t budget;
  uint64_t next_report;
  uint32_t *best;
  double best_score;
} Search;

// False once the budget is spent or the observer has had enough.
bool search_goes_on(Search *search);

// Keeps the layout's order if it is the best so far.
void search_offer(Search *search);

void search_randomise(Search *search);

static inline Move swap_with_next(uint32_t position) {
  return (Move){position, position + 1, position + 2};
}

void solve_auto(Search *search);
void solve_constructive(Search *search);
void solve_ls(Search *search);
void solve_sa(Search *search);
void solve_eda(Search *search);
void solve_exact(Search *search);

#endif
