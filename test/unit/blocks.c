#include "harness.h"
#include "solvers/blocks/solver.h"
#include "solvers/graph/frequency.h"
#include "solvers/objectives/objective.h"
#include "support/ranking.h"
#include "support/text.h"

#include <string.h>

static Graph random_flow(Job *job, Random *random, uint32_t node_count) {
  Graph branches = random_branches(job, random, node_count);
  return flow_solve(job, &branches, 1000);
}

static Solution solve(Job *job, const Graph *graph, const char *solver, uint32_t objective,
                      uint64_t budget) {
  Options options = options_parse(job, FOR_LIBRARY,
                                  formatted(job, "solver=%s;objective=%s;population=20;survivors=5",
                                            solver, objective_name(objective)));
  return solve_blocks(job, graph, &options, budget, NULL);
}

PROPERTY(an_incremental_score_equals_the_score_from_scratch, 100) {
  Graph graph = random_flow(job, random, 3 + random_below(random, 60));
  for (uint32_t objective = 0; objective_at(objective); objective++) {
    Layout layout = layout_new(job, &graph, objective_at(objective));
    for (int step = 0; step < 100; step++) {
      Move move = {.middle = 2 + random_below(random, graph.node_count - 2)};
      move.begin = 1 + random_below(random, move.middle - 1);
      move.end = move.middle + 1 + random_below(random, graph.node_count - move.middle);
      layout_apply(&layout, move, layout_gain(&layout, move));
      double exact = (double)layout_exact_score(&layout);
      CHECK(is_close(layout.score, exact, 1e3 + exact));
    }
  }
}

TEST(the_thesis_objective_follows_its_formula) {
  const uint32_t sizes[] = {50, 1, 2, 4, 8};
  const Edge edges[] = {{0, 1, 1000}, {1, 2, 10}, {3, 1, 100}, {2, 2, 7}, {4, 3, 1}};
  Graph graph = graph_build(job, (PgocoGraph){5, sizes, COUNT_OF(edges), edges});
  CHECK(layout_new(job, &graph, &THESIS_OBJECTIVE).score ==
        10 * (15 - 3) + 100 * (15 - 7) + (15 - 12));
}

PROPERTY(every_solver_repeats_a_permutation_with_the_entry_first, 40) {
  Graph graph =
      random_flow(job, random, 1 + random_below(random, random_below(random, 2) ? 8 : 80));
  for (uint32_t solver = 0; solver_name(solver); solver++) {
    if (strcmp(solver_name(solver), "exact") == 0 && graph.node_count > 8)
      continue;
    for (uint32_t objective = 0; objective_at(objective); objective++) {
      uint64_t budget = random_below(random, 30000);
      Solution solution = solve(job, &graph, solver_name(solver), objective, budget);
      CHECK(is_permutation(job, solution.order, graph.node_count) && solution.order[0] == 0);
      CHECK(solution.scores.after >= solution.scores.before);
      Layout layout = layout_new(job, &graph, objective_at(objective));
      layout_set(&layout, solution.order);
      CHECK(layout_exact_score(&layout) == solution.scores.after);
      Solution again = solve(job, &graph, solver_name(solver), objective, budget);
      CHECK(memcmp(again.order, solution.order, graph.node_count * sizeof(uint32_t)) == 0);
    }
  }
}

PROPERTY(no_solver_beats_exact_and_auto_comes_close, 30) {
  Graph graph = random_flow(job, random, 3 + random_below(random, 6));
  for (uint32_t objective = 0; objective_at(objective); objective++) {
    double best = (double)solve(job, &graph, "exact", objective, 0).scores.after;
    for (uint32_t solver = 0; solver_name(solver); solver++) {
      double score = (double)solve(job, &graph, solver_name(solver), objective, 50000).scores.after;
      CHECK(score <= best || is_close(score, best, best));
      CHECK(solver > 0 || best - score <= 0.005 * (1 + best));
    }
  }
}

TEST(the_likely_side_of_a_branch_falls_through) {
  const uint32_t sizes[] = {8, 8, 8, 8};
  const Edge edges[] = {{0, 1, 1}, {0, 2, 99}, {1, 3, 1}, {2, 3, 99}};
  uint32_t order[4];
  CHECK(pgoco_order_blocks(&(PgocoGraph){4, sizes, 4, edges}, "", order, NULL, NULL));
  CHECK(order[1] == 2 && order[2] == 3 && order[3] == 1);
}

TEST(the_api_names_the_cause_of_bad_input) {
  const uint32_t sizes[] = {8, 8};
  uint32_t order[] = {7, 7};
  PgocoError error;
  CHECK(!pgoco_order_blocks(&(PgocoGraph){2, sizes, 1, &(Edge){0, 2, 1}}, "", order, NULL, &error));
  CHECK(strstr(error.message, "there are 2 nodes"));
  CHECK(
      !pgoco_order_blocks(&(PgocoGraph){2, sizes, 1, &(Edge){0, 1, -1}}, "", order, NULL, &error));
  CHECK(strstr(error.message, "weight -1"));
  CHECK(!pgoco_order_blocks(&(PgocoGraph){2, sizes}, "solver=best", order, NULL, &error));
  CHECK(strstr(error.message, "auto, constructive"));
  CHECK(order[0] == 7);
}
