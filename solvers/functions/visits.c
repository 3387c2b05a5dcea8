#include "solvers/functions/visits.h"

#include "support/ranking.h"

#include <math.h>

// Visits are scaled down to this, so that a sum of millions of them still fits in 64 bits.
static const double MAX_VISITS = 0x1p40;

// A loop that calls nothing fetches its code once for all its trips. So no part of a function is
// visited more often than the function is entered, or than its busiest call returns.
static double *visit_limits(Job *job, const Program *program) {
  double *limits = COPY(job, double, program->calls.count, program->functions.count);
  FOR_EACH (site, program->sites)
    if (site->caller != site->callee)
      limits[site->caller] = MAX(limits[site->caller], site->count);
  return limits;
}

static void add_stretches(Job *job, FunctionVisits *visits, SpanList spans, double limit,
                          double scale) {
  visits->stretches.items = NEW(job, Stretch, spans.count);
  uint32_t begin = 0;
  FOR_EACH (span, spans) {
    Stretch stretch = {begin, begin + span->size, (int64_t)ceil(scale * MIN(span->count, limit))};
    if (stretch.visits > 0 && span->size > 0) {
      visits->stretches.items[visits->stretches.count++] = stretch;
      visits->peak = MAX(visits->peak, stretch.visits);
    }
    begin = stretch.end;
  }
}

static void add_link(FunctionVisits *visits, Link link) {
  visits->links.items[visits->links.count++] = link;
}

static void add_links(Job *job, const Program *program, FunctionVisits *all, double scale) {
  FOR_EACH (site, program->sites) {
    all[site->caller].links.capacity++;
    all[site->callee].links.capacity++;
  }
  Link *room = NEW(job, Link, 2 * (size_t)program->sites.count);
  for (uint32_t function = 0; function < program->functions.count; function++) {
    all[function].links.items = room;
    room += all[function].links.capacity;
  }
  FOR_EACH (site, program->sites) {
    if (site->caller == site->callee)
      continue;
    int64_t count = (int64_t)(scale * site->count);
    add_link(&all[site->caller], (Link){site->offset, site->callee, 0, count});
    add_link(&all[site->callee], (Link){0, site->caller, site->offset, count});
  }
}

FunctionVisits *find_visits(Job *job, const Program *program) {
  uint32_t count = program->functions.count;
  const double *limits = visit_limits(job, program);
  double scale = 1;
  for (uint32_t function = 0; function < count; function++)
    scale = MIN(scale, MAX_VISITS / MAX(limits[function], 1));
  const Contexts *contexts = find_contexts(job, &program->calls);
  FunctionVisits *all = NEW(job, FunctionVisits, count);
  for (uint32_t function = 0; function < count; function++) {
    add_stretches(job, &all[function], program->functions.items[function].spans, limits[function],
                  scale);
    all[function].contexts = contexts[function];
    for (uint32_t i = 0; i < contexts[function].count; i++)
      all[function].contexts.visits[i] *= scale;
  }
  add_links(job, program, all, scale);
  return all;
}

int64_t visits_at_rank(Job *job, const FunctionVisits *visits, uint32_t count, uint32_t bytes) {
  Ranking sizes = {0};
  for (uint32_t function = 0; function < count; function++)
    FOR_EACH (stretch, visits[function].stretches)
      PUSH(job, sizes, {(double)stretch->visits, stretch->end - stretch->begin});
  ranking_sort(&sizes);
  FOR_EACH (size, sizes) {
    if (size->index > bytes)
      return (int64_t)size->key;
    bytes -= size->index;
  }
  return 0;
}
