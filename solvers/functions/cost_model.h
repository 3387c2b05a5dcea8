// What an order of functions costs in the instruction cache and the instruction TLB.
//
// Both hold units of memory: lines and pages. A unit that is visited often tends to stay cached, so
// misses grow far more slowly than visits, and a unit costs their fourth root. Two functions of 81
// visits each cost 3 + 3 on two pages, and 3.6 on one. That rule rewards hot code that is packed
// into few units. Three more refine it:
//
// - A call whose two ends lie in one unit is only half a visit.
// - Pages are also costed for each context alone, so code that runs together shares them.
// - A line can only go in one set of the cache, and a set with more than its share of hot lines
//   costs extra.
#ifndef PGOCO_SOLVERS_FUNCTIONS_COST_MODEL_H
#define PGOCO_SOLVERS_FUNCTIONS_COST_MODEL_H

#include "solvers/functions/visits.h"
#include "support/counters.h"

#include <math.h>

enum { CACHE_SETS = 64 };

typedef struct Cost {
  double lines, pages;
} Cost;

typedef struct CostModel {
  const Program *program;
  const FunctionVisits *visits;
  double half_resident; // a line with this many visits is in the cache half of the time
  double crowding_price;

  // Set by `cost_model_place`.
  uint64_t base;     // of line 0 and page 0
  uint64_t *address; // of each function
  int64_t *line_visits, *page_visits;
  Counters context_visits; // by context and page
  double set_load[CACHE_SETS], total_load;
  Cost cost;
  uint64_t work;
} CostModel;

CostModel cost_model_new(Job *job, const Program *program);

// Puts every function at its address. Each can then move within the range that they cover.
void cost_model_place(Job *job, CostModel *model, const uint64_t *addresses);

void cost_model_take_out(CostModel *model, uint32_t function);
void cost_model_put_in(CostModel *model, uint32_t function, uint64_t address);

// Leaves `model` as it is.
Cost cost_at(Job *job, const CostModel *model, const uint64_t *addresses);
Cost cost_of_order(Job *job, const CostModel *model, const uint32_t *order);

static inline double cost_total(Cost cost) {
  return cost.lines + cost.pages;
}

static inline double unit_cost(int64_t visits) {
  return visits > 0 ? sqrt(sqrt((double)visits)) : 0;
}

#endif
