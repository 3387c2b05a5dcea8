#include "solvers/blocks/solver.h"

#include "solvers/blocks/search.h"
#include "support/ranking.h"

#include <math.h>

static const struct {
  const char *name;
  void (*solve)(Search *search);
} SOLVERS[] = {
    {"auto", solve_auto}, {"constructive", solve_constructive},
    {"ls", solve_ls},     {"sa", solve_sa},
    {"eda", solve_eda},   {"exact", solve_exact},
};

enum {
  SEARCH_WORK = 8 * 1000 * 1000,
  COLDEST_WORK_PER_ITEM = 60, // an item is a node or an edge
  HOTTEST_WORK_PER_ITEM = 300,
};

const char *solver_name(uint32_t index) {
  return index < COUNT_OF(SOLVERS) ? SOLVERS[index].name : NULL;
}

static double items_in(const Graph *graph) {
  return (double)graph->node_count + graph->edge_count;
}

uint64_t budget_for_search(const Graph *graph, const Options *options) {
  return options->budget ? options->budget
                         : SEARCH_WORK + (uint64_t)(HOTTEST_WORK_PER_ITEM * items_in(graph));
}

uint64_t budget_for_compile(const Graph *graph, const Options *options, double heat) {
  double hottest =
      options->budget ? (double)options->budget : HOTTEST_WORK_PER_ITEM * items_in(graph);
  double least_share = (double)COLDEST_WORK_PER_ITEM / HOTTEST_WORK_PER_ITEM;
  return (uint64_t)(hottest * (least_share + (1 - least_share) * heat));
}

Solution solve_blocks(Job *job, const Graph *graph, const Options *options, uint64_t budget,
                      const Observer *observer) {
  Search search = {.job = job,
                   .options = options,
                   .observer = observer,
                   .layout = layout_new(job, graph, objective_at(options->objective)),
                   .node_count = graph->node_count,
                   .random = {scramble(options->seed)},
                   .budget = budget,
                   .best = identity_order(job, graph->node_count),
                   .best_score = -INFINITY};
  long double before = layout_exact_score(&search.layout);
  if (graph->node_count > 2) {
    SOLVERS[options->solver].solve(&search);
    layout_set(&search.layout, search.best);
  }
  long double found = layout_exact_score(&search.layout);
  if (found <= before)
    return (Solution){identity_order(job, graph->node_count), {before, before}, found};
  return (Solution){search.best, {before, found}, found};
}
