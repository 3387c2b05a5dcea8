// Indices ranked by a key: the highest key first, and of equal keys the lowest index.
#ifndef PGOCO_SUPPORT_RANKING_H
#define PGOCO_SUPPORT_RANKING_H

#include "support/job.h"

typedef struct Ranked {
  double key;
  uint32_t index;
} Ranked;

typedef LIST(Ranked) Ranking;

void ranking_sort(Ranking *ranking);

// The key that the share `share` of a sorted ranking lies below, between two keys if need be.
double ranking_quantile(const Ranking *ranking, double share);

// The indices from 0 to count - 1, ranked by `keys`.
uint32_t *rank_by(Job *job, const double *keys, uint32_t count);

// 0, 1, ..., count - 1.
uint32_t *identity_order(Job *job, uint32_t count);

// For each index, its place in `order`.
uint32_t *positions_in(Job *job, const uint32_t *order, uint32_t count);

bool is_permutation(Job *job, const uint32_t *order, uint32_t count);

// A Ranking used through these two is a priority queue.
void heap_push(Job *job, Ranking *heap, double key, uint32_t index);
Ranked heap_pop(Ranking *heap);

#endif
