#include "solvers/functions/cost_model.h"

#include "support/map.h"

#define NOWHERE UINT64_MAX

// The costs of pages and of crowded sets, relative to that of lines. They were chosen with traces
// of Redis, CPython and SQLite.
static const double PAGE_WEIGHT = 8;
static const double CROWDING_WEIGHT = 0.7;

// Half of a usual instruction cache.
enum { RESIDENT_BYTES = 16 * 1024 };

// The model keeps a count for each line of this much code.
static const uint64_t MAX_CODE_BYTES = (uint64_t)1 << 32;

static double growth(int64_t visits, int64_t added) {
  return unit_cost(visits + added) - unit_cost(visits);
}

static double residence(const CostModel *model, int64_t visits) {
  return visits > 0 ? (double)visits / ((double)visits + model->half_resident) : 0;
}

// Crowding is the sum of the squared distances of the sets' loads from their mean.
static void visit_line(CostModel *model, uint64_t line, int64_t added) {
  int64_t visits = model->line_visits[line];
  double *load = &model->set_load[line % CACHE_SETS];
  double more = residence(model, visits + added) - residence(model, visits);
  double crowding = more * (2 * *load + more - (2 * model->total_load + more) / CACHE_SETS);
  model->cost.lines += growth(visits, added) + model->crowding_price * crowding;
  model->line_visits[line] += added;
  *load += more;
  model->total_load += more;
}

static void visit_page(CostModel *model, uint64_t page, int64_t added) {
  model->cost.pages += PAGE_WEIGHT * growth(model->page_visits[page], added);
  model->page_visits[page] += added;
}

static void add_line(CostModel *model, const FunctionVisits *function, uint64_t line,
                     int64_t visits) {
  (void)function;
  visit_line(model, line, visits);
  model->work++;
}

static void add_page(CostModel *model, const FunctionVisits *function, uint64_t page,
                     int64_t visits) {
  visit_page(model, page, visits);
  const Contexts *contexts = &function->contexts;
  double share = fabs((double)visits) / (double)function->peak;
  for (uint32_t i = 0; i < contexts->count; i++) {
    int64_t added = (visits > 0 ? 1 : -1) * (int64_t)ceil(share * contexts->visits[i]);
    uint64_t key = pair_key(contexts->owner[i], (uint32_t)page);
    model->cost.pages +=
        PAGE_WEIGHT * growth(counters_add(&model->context_visits, key, added), added);
  }
  model->work += contexts->count;
}

typedef void AddUnit(CostModel *model, const FunctionVisits *function, uint64_t unit,
                     int64_t visits);

// One pass through a function visits a unit once, however many of its stretches lie there.
static inline void add_units(CostModel *model, uint32_t index, int64_t sign, uint32_t unit_bytes,
                             AddUnit *add) {
  const FunctionVisits *function = &model->visits[index];
  uint64_t start = model->address[index] - model->base;
  uint64_t unit = 0;
  int64_t most = 0;
  FOR_EACH (stretch, function->stretches)
    for (uint64_t at = (start + stretch->begin) / unit_bytes;
         at <= (start + stretch->end - 1) / unit_bytes; at++) {
      if (most && at != unit)
        add(model, function, unit, sign * most);
      most = at == unit ? MAX(most, stretch->visits) : stretch->visits;
      unit = at;
    }
  if (most)
    add(model, function, unit, sign * most);
  model->work += function->stretches.count / 4;
}

static void add_function(CostModel *model, uint32_t function, int64_t sign) {
  add_units(model, function, sign, LINE_BYTES, add_line);
  add_units(model, function, sign, PAGE_BYTES, add_page);
  FOR_EACH (link, model->visits[function].links) {
    if (model->address[link->other] == NOWHERE)
      continue;
    uint64_t here = model->address[function] + link->own_offset - model->base;
    uint64_t there = model->address[link->other] + link->other_offset - model->base;
    if (here / LINE_BYTES == there / LINE_BYTES)
      visit_line(model, here / LINE_BYTES, -sign * (link->count / 2));
    if (here / PAGE_BYTES == there / PAGE_BYTES)
      visit_page(model, here / PAGE_BYTES, -sign * (link->count / 2));
  }
  model->work += 1 + model->visits[function].links.count / 4;
}

void cost_model_take_out(CostModel *model, uint32_t function) {
  add_function(model, function, -1);
  model->address[function] = NOWHERE;
}

void cost_model_put_in(CostModel *model, uint32_t function, uint64_t address) {
  model->address[function] = address;
  add_function(model, function, 1);
}

CostModel cost_model_new(Job *job, const Program *program) {
  const FunctionVisits *visits = find_visits(job, program);
  int64_t half_resident = visits_at_rank(job, visits, program->functions.count, RESIDENT_BYTES);
  return (CostModel){program, visits, (double)MAX(half_resident, 1),
                     CROWDING_WEIGHT * unit_cost(half_resident)};
}

void cost_model_place(Job *job, CostModel *model, const uint64_t *addresses) {
  uint32_t count = model->program->functions.count;
  *model =
      (CostModel){model->program,        model->visits,   model->half_resident,
                  model->crowding_price, .base = NOWHERE, .address = NEW(job, uint64_t, count)};
  uint64_t end = 0;
  size_t most_counters = 0;
  for (uint32_t function = 0; function < count; function++) {
    uint32_t size = model->program->functions.items[function].size;
    model->address[function] = NOWHERE;
    model->base = MIN(model->base, addresses[function] / PAGE_BYTES * PAGE_BYTES);
    end = MAX(end, addresses[function] + size);
    most_counters += (size_t)model->visits[function].contexts.count * (size / PAGE_BYTES + 2);
  }
  if (end - model->base > MAX_CODE_BYTES)
    job_fail(job, "the functions spread over more than the limit of 4 GiB");
  model->line_visits = NEW(job, int64_t, (end - model->base) / LINE_BYTES + 1);
  model->page_visits = NEW(job, int64_t, (end - model->base) / PAGE_BYTES + 1);
  model->context_visits = counters_new(job, most_counters);
  for (uint32_t function = 0; function < count; function++)
    cost_model_put_in(model, function, addresses[function]);
}

Cost cost_at(Job *job, const CostModel *model, const uint64_t *addresses) {
  JobMark scratch = job_mark(job);
  CostModel placed = *model;
  cost_model_place(job, &placed, addresses);
  job_release(job, scratch);
  return placed.cost;
}

Cost cost_of_order(Job *job, const CostModel *model, const uint32_t *order) {
  return cost_at(job, model, program_addresses(job, model->program, order));
}
