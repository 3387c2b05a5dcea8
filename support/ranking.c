#include "support/ranking.h"

#include <stdlib.h>

static bool precedes(Ranked a, Ranked b) {
  return a.key > b.key || (a.key == b.key && a.index < b.index);
}

static int compare(const void *left, const void *right) {
  const Ranked *a = left;
  const Ranked *b = right;
  return (int)precedes(*b, *a) - (int)precedes(*a, *b);
}

void ranking_sort(Ranking *ranking) {
  if (ranking->count > 1)
    qsort(ranking->items, ranking->count, sizeof(Ranked), compare);
}

double ranking_quantile(const Ranking *ranking, double share) {
  double place = (1 - share) * (ranking->count - 1);
  uint32_t above = (uint32_t)place;
  double key = ranking->items[above].key;
  return key + (place - above) * (ranking->items[MIN(above + 1, ranking->count - 1)].key - key);
}

uint32_t *rank_by(Job *job, const double *keys, uint32_t count) {
  Ranking ranking = {NEW(job, Ranked, count), count, count};
  for (uint32_t i = 0; i < count; i++)
    ranking.items[i] = (Ranked){keys[i], i};
  ranking_sort(&ranking);
  uint32_t *order = NEW(job, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    order[i] = ranking.items[i].index;
  return order;
}

uint32_t *identity_order(Job *job, uint32_t count) {
  uint32_t *order = NEW(job, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    order[i] = i;
  return order;
}

uint32_t *positions_in(Job *job, const uint32_t *order, uint32_t count) {
  uint32_t *position = NEW(job, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    position[order[i]] = i;
  return position;
}

bool is_permutation(Job *job, const uint32_t *order, uint32_t count) {
  bool *seen = NEW(job, bool, count);
  for (uint32_t i = 0; i < count; i++) {
    if (order[i] >= count || seen[order[i]])
      return false;
    seen[order[i]] = true;
  }
  return true;
}

void heap_push(Job *job, Ranking *heap, double key, uint32_t index) {
  Ranked item = {key, index};
  PUSH(job, *heap, item);
  uint32_t hole = heap->count - 1;
  for (; hole > 0 && precedes(item, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
    heap->items[hole] = heap->items[(hole - 1) / 2];
  heap->items[hole] = item;
}

Ranked heap_pop(Ranking *heap) {
  Ranked *items = heap->items;
  Ranked top = items[0];
  Ranked last = items[--heap->count];
  uint32_t hole = 0;
  for (uint32_t child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
    if (child + 1 < heap->count && precedes(items[child + 1], items[child]))
      child++;
    if (!precedes(items[child], last))
      break;
    items[hole] = items[child];
  }
  items[hole] = last;
  return top;
}
