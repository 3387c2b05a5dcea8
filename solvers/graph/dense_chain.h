// State elimination, as in frequency.c, for states that nearly all lead to each other. On a matrix
// each step is some twenty times cheaper than on lists.
#ifndef PGOCO_SOLVERS_GRAPH_DENSE_CHAIN_H
#define PGOCO_SOLVERS_GRAPH_DENSE_CHAIN_H

#include "support/job.h"

typedef struct DenseChain {
  uint32_t size;
  double *probability; // by source, then by target
  double *arrivals;    // from outside
  double *exit;        // the chance of leaving all these states
} DenseChain;

// All zero.
DenseChain dense_chain_new(Job *job, uint32_t size);

// How often each state runs. The chain is used up.
double *dense_chain_solve(Job *job, DenseChain chain);

// Deeply nested loops multiply past any real count; this keeps the products finite.
#define MAX_COUNT 1e100

#endif
