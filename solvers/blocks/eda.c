// The thesis's estimation of distribution algorithm, UMDA (section 5.4). The best orders of each
// generation survive, and the others are drawn anew, position by position, from the blocks that the
// survivors have there.
//
// The survivors are the distribution: drawing one of them gives each block its marginal frequency,
// with no table of blocks by positions.
#include "solvers/blocks/search.h"
#include "support/ranking.h"

#include <string.h>

typedef struct Population {
  Search *search;
  uint32_t size, survivors;
  uint32_t *orders;
  double *scores;
  Ranking ranking; // the survivors first
  uint32_t *candidates;
  bool *used;
  uint32_t *spares;
} Population;

static uint32_t *order_of(const Population *population, uint32_t member) {
  return population->orders + (size_t)member * population->search->node_count;
}

static void enrol(Population *population, uint32_t member) {
  Search *search = population->search;
  layout_set(&search->layout, order_of(population, member));
  population->scores[member] = search->layout.score;
  search_offer(search);
}

// Where every survivor's block for a position is used up, any unused block will do.
static void sample(Population *population, uint32_t *order) {
  Search *search = population->search;
  memset(population->used, 0, search->node_count);
  random_shuffle(&search->random, population->spares + 1, search->node_count - 1);
  const uint32_t *spare = population->spares + 1;
  for (uint32_t at = 1; at < search->node_count; at++) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < population->survivors; i++) {
      uint32_t node = order_of(population, population->ranking.items[i].index)[at];
      population->candidates[count] = node;
      count += !population->used[node];
    }
    while (population->used[*spare])
      spare++;
    order[at] = count ? population->candidates[random_below(&search->random, count)] : *spare;
    population->used[order[at]] = true;
    search->layout.work += 1 + population->survivors / 2;
  }
}

static void breed(Population *population) {
  for (uint32_t member = 0; member < population->size; member++)
    population->ranking.items[member] = (Ranked){population->scores[member], member};
  ranking_sort(&population->ranking);
  for (uint32_t i = population->survivors;
       i < population->size && search_goes_on(population->search); i++) {
    uint32_t member = population->ranking.items[i].index;
    sample(population, order_of(population, member));
    enrol(population, member);
  }
}

void solve_eda(Search *search) {
  Job *job = search->job;
  uint32_t count = search->node_count;
  uint32_t size = (uint32_t)search->options->population;
  uint32_t survivors = (uint32_t)search->options->survivors;
  if (survivors >= size)
    job_fail(job, "eda needs fewer survivors (%u) than its population (%u)", survivors, size);
  Population population = {.search = search,
                           .size = size,
                           .survivors = survivors,
                           .orders = NEW(job, uint32_t, (size_t)size *count),
                           .scores = NEW(job, double, size),
                           .ranking = {NEW(job, Ranked, size), size, size},
                           .candidates = NEW(job, uint32_t, survivors),
                           .used = NEW(job, bool, count),
                           .spares = identity_order(job, count)};
  for (uint32_t member = 0; member < size && (member == 0 || search_goes_on(search)); member++) {
    random_shuffle(&search->random, population.spares + 1, count - 1);
    memcpy(order_of(&population, member), population.spares, count * sizeof(uint32_t));
    enrol(&population, member);
  }
  while (search_goes_on(search))
    breed(&population);
}
