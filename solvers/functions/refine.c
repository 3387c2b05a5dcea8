// Simulated annealing with moves that leave all other functions where they are. A move then changes
// only a few lines and pages, and its exact cost is cheap to find:
//
//   swap      a b [c d] e f [g] h  ->  a b [g] e f [c d] h    if c and d are as long as g
//   rotation  a [b c d] e          ->  a [d b c] e
#include "solvers/functions/refine.h"

#include "support/random.h"
#include "support/ranking.h"

enum { MAX_RUN = 8 };

// A function is worth moving only if it gets about this much work. Past that, the coldest stay.
static const double WORK_PER_FUNCTION = 2e4;

// In units of the cost of the functions that move, so that hot and cold code anneal alike.
static const double FIRST_TEMPERATURE = 2;

typedef struct Refiner {
  CostModel model;
  const Function *functions;
  uint32_t *next, *previous; // a ring, through one more index that stands for both ends
  uint32_t ends;
  uint64_t limit; // where the code ends
  const uint32_t *first_order, *first_position;
  Random random;
  double temperature;
} Refiner;

// Neighbouring functions.
typedef struct Run {
  uint32_t count;
  uint32_t members[MAX_RUN];
  uint64_t addresses[MAX_RUN];
} Run;

// A run, and the one that is to take its place between the same two neighbours.
typedef struct Slot {
  Run old, fresh;
  uint32_t before, after;
} Slot;

static uint64_t start_of(const Refiner *search, uint32_t function) {
  return function == search->ends ? search->limit : search->model.address[function];
}

static uint64_t end_of(const Refiner *search, uint32_t function) {
  return function == search->ends ? search->model.program->origin
                                  : start_of(search, function) + search->functions[function].size;
}

static uint32_t after_run(const Refiner *search, const Run *run) {
  return search->next[run->members[run->count - 1]];
}

static void extend(const Refiner *search, Run *run, uint32_t function) {
  run->members[run->count] = function;
  run->addresses[run->count++] = start_of(search, function);
}

// Lays out the fresh run. False if that would shift the function behind it.
static bool fit(const Refiner *search, Slot *slot) {
  slot->before = search->previous[slot->old.members[0]];
  slot->after = after_run(search, &slot->old);
  uint64_t end = end_of(search, slot->before);
  for (uint32_t i = 0; i < slot->fresh.count; i++) {
    const Function *function = &search->functions[slot->fresh.members[i]];
    slot->fresh.addresses[i] = aligned_up(end, function->alignment);
    end = slot->fresh.addresses[i] + function->size;
  }
  if (slot->after == search->ends)
    return end <= search->limit;
  return aligned_up(end, search->functions[slot->after].alignment) == start_of(search, slot->after);
}

// Replaces the old runs by the fresh ones in the model. A second call undoes the first.
static void exchange(Refiner *search, Slot *slots, uint32_t count) {
  for (const Slot *slot = slots; slot < slots + count; slot++)
    for (uint32_t i = 0; i < slot->old.count; i++)
      cost_model_take_out(&search->model, slot->old.members[i]);
  for (Slot *slot = slots; slot < slots + count; slot++) {
    Run placed = slot->fresh;
    slot->fresh = slot->old;
    slot->old = placed;
    for (uint32_t i = 0; i < placed.count; i++)
      cost_model_put_in(&search->model, placed.members[i], placed.addresses[i]);
  }
}

static void join(Refiner *search, uint32_t left, uint32_t right) {
  search->next[left] = right;
  search->previous[right] = left;
}

static void link_between(Refiner *search, uint32_t before, const uint32_t *members, uint32_t count,
                         uint32_t after) {
  for (uint32_t i = 0; i <= count; i++)
    join(search, i ? members[i - 1] : before, i < count ? members[i] : after);
}

static void attempt(Refiner *search, Slot *slots, uint32_t count) {
  double scale = 0;
  for (const Slot *slot = slots; slot < slots + count; slot++)
    scale += unit_cost(search->model.visits[slot->old.members[0]].peak) / count;
  double threshold = cost_total(search->model.cost) +
                     search->temperature * scale * random_fraction(&search->random);
  exchange(search, slots, count);
  if (cost_total(search->model.cost) >= threshold)
    exchange(search, slots, count);
  else
    for (const Slot *slot = slots; slot < slots + count; slot++)
      link_between(search, slot->before, slot->old.members, slot->old.count, slot->after);
}

static uint64_t room_of(const Refiner *search, const Run *run) {
  return start_of(search, after_run(search, run)) - run->addresses[0];
}

// Grows the shorter of two runs until each fits in the other's place.
static void try_swap(Refiner *search, uint32_t first, uint32_t second) {
  Slot slots[2] = {0};
  Run *a = &slots[0].old;
  Run *b = &slots[1].old;
  extend(search, a, first);
  extend(search, b, second);
  while (after_run(search, a) != second && after_run(search, b) != first) {
    search->model.work++;
    uint64_t room_a = room_of(search, a);
    uint64_t room_b = room_of(search, b);
    if (MAX(room_a, room_b) - MIN(room_a, room_b) < LINE_BYTES) {
      slots[0].fresh = *b;
      slots[1].fresh = *a;
      if (fit(search, &slots[0]) && fit(search, &slots[1])) {
        attempt(search, slots, 2);
        return;
      }
    }
    Run *shorter = room_a < room_b ? a : b;
    if (shorter->count == MAX_RUN || after_run(search, shorter) == search->ends)
      return;
    extend(search, shorter, after_run(search, shorter));
  }
}

static void try_rotation(Refiner *search, uint32_t first) {
  Slot slot = {0};
  uint32_t length = 2 + random_below(&search->random, MAX_RUN - 1);
  for (uint32_t at = first; at != search->ends && slot.old.count < length; at = search->next[at])
    extend(search, &slot.old, at);
  if (slot.old.count < 2)
    return;
  uint32_t turn = 1 + random_below(&search->random, slot.old.count - 1);
  for (uint32_t i = 0; i < slot.old.count; i++)
    extend(search, &slot.fresh, slot.old.members[(i + turn) % slot.old.count]);
  if (fit(search, &slot))
    attempt(search, &slot, 1);
}

static uint32_t near_a_caller_or_callee(Refiner *search, uint32_t function) {
  const Graph *calls = &search->model.program->calls;
  uint32_t index = random_below(&search->random, graph_degree(calls, function));
  uint32_t other = edge_other_end(graph_incident(calls, function, index), function);
  const uint32_t *way = random_below(&search->random, 2) ? search->next : search->previous;
  for (uint32_t steps = 1 + random_below(&search->random, MAX_RUN / 2); steps > 0; steps--)
    other = way[other];
  return other;
}

static uint32_t about_as_hot(Refiner *search, uint32_t function) {
  uint32_t reach = MAX_RUN << random_below(&search->random, 6);
  uint32_t position = search->first_position[function] + random_below(&search->random, 2 * reach);
  return position >= reach && position - reach < search->ends
             ? search->first_order[position - reach]
             : search->ends;
}

static void try_move(Refiner *search, uint32_t function) {
  search->model.work += 2;
  if (random_below(&search->random, 4) == 0) {
    try_rotation(search, function);
    return;
  }
  bool has_calls = graph_degree(&search->model.program->calls, function) > 0;
  uint32_t partner = has_calls && random_below(&search->random, 2)
                         ? near_a_caller_or_callee(search, function)
                         : about_as_hot(search, function);
  if (partner != function && partner != search->ends)
    try_swap(search, function, partner);
}

uint32_t *refine_order(Job *job, const CostModel *model, const uint32_t *order, double budget,
                       uint64_t seed) {
  uint32_t count = model->program->functions.count;
  uint32_t *refined = NEW(job, uint32_t, count);
  JobMark scratch = job_mark(job);
  Refiner search = {.model = *model,
                    .functions = model->program->functions.items,
                    .next = NEW(job, uint32_t, count + 1),
                    .previous = NEW(job, uint32_t, count + 1),
                    .ends = count,
                    .first_order = order,
                    .first_position = positions_in(job, order, count),
                    .random = {scramble(seed)}};
  cost_model_place(job, &search.model, program_addresses(job, model->program, order));
  search.limit = end_of(&search, order[count - 1]);
  link_between(&search, search.ends, order, count, search.ends);

  uint32_t movable = (uint32_t)MIN(count, 1 + budget / WORK_PER_FUNCTION);
  for (search.model.work = 0; (double)search.model.work < budget;) {
    search.temperature = FIRST_TEMPERATURE * (1 - (double)search.model.work / budget);
    try_move(&search, order[random_below(&search.random, movable)]);
  }

  for (uint32_t at = 0; at < count; at++)
    refined[at] = search.next[at ? refined[at - 1] : search.ends];
  job_release(job, scratch);
  return refined;
}
