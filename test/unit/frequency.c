#include "solvers/graph/frequency.h"
#include "harness.h"

#include <math.h>

static Graph solve(Job *job, uint32_t node_count, const Edge *edges, uint32_t edge_count) {
  Graph branches =
      graph_build(job, (PgocoGraph){node_count, NEW(job, uint32_t, node_count), edge_count, edges});
  return flow_solve(job, &branches, 1);
}

PROPERTY(frequencies_conserve_flow, 300) {
  Graph branches = random_branches(job, random, 2 + random_below(random, 200));
  Graph flow = flow_solve(job, &branches, 1000);
  uint32_t exit = flow.node_count - 1;
  for (uint32_t node = 0; node <= exit; node++) {
    CHECK(is_close(flow.count[node], graph_weight_in(&flow, node) + (node ? 0 : 1000),
                   flow.count[node]));
    CHECK(node == exit ||
          is_close(flow.count[node], graph_weight_out(&flow, node), flow.count[node]));
  }
  CHECK(is_close(flow.count[exit], 1000, 1000));
}

TEST(an_irreducible_loop_is_exact) {
  const Edge edges[] = {{0, 1, 3}, {0, 2, 1}, {1, 2, 1}, {2, 1, 9}, {2, 3, 1}};
  Graph flow = solve(job, 4, edges, COUNT_OF(edges));
  CHECK(is_close(flow.count[1], 9.75, 10) && is_close(flow.count[2], 10, 10));
}

TEST(a_loop_of_very_many_trips_keeps_its_digits) {
  const Edge edges[] = {{0, 1, 1}, {1, 2, 1}, {2, 1, 1e18 - 1}, {2, 3, 1}};
  Graph flow = solve(job, 4, edges, COUNT_OF(edges));
  CHECK(is_close(flow.count[1], 1e18, 1e18) && is_close(flow.count[3], 1, 1));
}

TEST(a_loop_with_no_exit_is_hot_and_keeps_its_proportions) {
  const Edge edges[] = {{0, 1, 1}, {1, 2, 3}, {1, 3, 1}, {2, 1, 1}, {3, 1, 1}, {4, 4, 1}};
  Graph flow = solve(job, 5, edges, COUNT_OF(edges));
  CHECK(flow.count[1] >= ENDLESS_LOOP_TRIPS && isfinite(flow.count[1]));
  CHECK(fabs(flow.count[2] / flow.count[3] - 3) < 1e-4);
  CHECK(flow.count[4] == 0);
}

TEST(the_trips_of_an_endless_loop_are_counted_at_its_header) {
  const Edge edges[] = {{0, 1, 1}, {1, 2, 9999}, {1, 3, 1}, {2, 1, 1}, {3, 1, 1}};
  Graph flow = solve(job, 4, edges, COUNT_OF(edges));
  CHECK(is_close(flow.count[1], ENDLESS_LOOP_TRIPS, ENDLESS_LOOP_TRIPS));
}

TEST(weights_that_are_all_zero_share_alike) {
  const Edge edges[] = {{0, 1, 0}, {0, 2, 0}};
  CHECK(solve(job, 3, edges, COUNT_OF(edges)).count[2] == 0.5);
}

// Without hubs these would be too many states for a matrix.
TEST(copies_of_an_indirect_jump_share_a_hub) {
  const uint32_t handlers = 1030;
  EdgeList edges = {0};
  for (uint32_t from = 0; from <= handlers; from++)
    for (uint32_t to = 1; to <= handlers + 1; to++)
      PUSH(job, edges, {from, to, to <= handlers ? to : 1, true});
  Graph flow = solve(job, handlers + 2, edges.items, edges.count);
  CHECK(is_close(flow.count[7], 7, 7) && is_close(flow.count[handlers], handlers, handlers));
}

// With a long way in, the graph turns dense only as that is eliminated.
PROPERTY(a_dense_graph_conserves_flow, 10) {
  const uint32_t way_in = random_below(random, 2) * 200;
  const uint32_t exit = way_in + 40 + random_below(random, 60);
  EdgeList edges = {0};
  for (uint32_t from = 0; from < way_in; from++)
    PUSH(job, edges, {from, from + 1, 1});
  for (uint32_t from = way_in; from < exit; from++)
    for (uint32_t to = way_in + 1; to <= exit; to++)
      PUSH(job, edges, {from, to, random_below(random, 4) * random_fraction(random), true});
  Graph flow = solve(job, exit + 1, edges.items, edges.count);
  for (uint32_t node = 1; node <= exit; node++)
    CHECK(is_close(flow.count[node], graph_weight_in(&flow, node), flow.count[node]));
  CHECK(is_close(flow.count[exit], 1, 1));
}
