#include "solvers/graph/dense_chain.h"

#include "solvers/graph/frequency.h"

DenseChain dense_chain_new(Job *job, uint32_t size) {
  size_t cells = (size_t)size * size;
  return (DenseChain){size, NEW(job, double, cells), NEW(job, double, size),
                      NEW(job, double, size)};
}

static void add_scaled(double *restrict sums, const double *restrict terms, double factor,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    sums[i] += factor * terms[i];
}

// Takes out `state`, the last that is left. Returns its chance of not coming straight back.
static double eliminate(DenseChain chain, uint32_t state) {
  const double *out = chain.probability + (size_t)state * chain.size;
  double escape = chain.exit[state];
  for (uint32_t to = 0; to < state; to++)
    escape += out[to];
  if (escape < 1 / MAX_COUNT)
    escape = chain.exit[state] = 1 / ENDLESS_LOOP_TRIPS;
  add_scaled(chain.arrivals, out, chain.arrivals[state] / escape, state);
  for (uint32_t from = 0; from < state; from++) {
    double *row = chain.probability + (size_t)from * chain.size;
    double visits = row[state] / escape;
    chain.exit[from] += visits * chain.exit[state];
    if (visits > 0)
      add_scaled(row, out, visits, state);
  }
  return escape;
}

double *dense_chain_solve(Job *job, DenseChain chain) {
  double *escape = NEW(job, double, chain.size);
  for (uint32_t state = chain.size; state-- > 0;)
    escape[state] = eliminate(chain, state);
  double *count = NEW(job, double, chain.size);
  for (uint32_t state = 0; state < chain.size; state++) {
    count[state] = MIN(chain.arrivals[state] / escape[state], MAX_COUNT);
    uint32_t next = state + 1;
    add_scaled(chain.arrivals + next, chain.probability + (size_t)state * chain.size + next,
               count[state], chain.size - next);
  }
  return count;
}
