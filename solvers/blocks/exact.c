// The best order of a small function, with proof. It heeds no budget; its size limits bound it.
#include "solvers/blocks/search.h"

#include <math.h>

// Blocks besides the entry. Each limit costs about half a second.
enum { MAX_FOR_SUBSETS = 22, MAX_FOR_ENUMERATION = 10 };

// Subsets are bit sets in which bit 0 stands for node 1.
static uint32_t bit_of(uint32_t node) {
  return node ? 1U << (node - 1) : 0;
}

// The weight between `node` and the members of `set`.
static double weight_into(const Graph *graph, uint32_t node, uint32_t set) {
  double sum = 0;
  for (uint32_t i = 0; i < graph_degree(graph, node); i++) {
    const Edge *edge = graph_incident(graph, node, i);
    if (set & bit_of(edge_other_end(edge, node)))
      sum += edge->weight;
  }
  return sum;
}

// In a linear arrangement, a node lengthens by its size every edge that passes over it. Those edges
// depend on the set of nodes before it and not on their order, so the cheapest way to fill the
// first positions with a set follows from its subsets.
static void solve_by_subsets(Search *search) {
  const Graph *graph = search->layout.graph;
  uint32_t all = (1U << (search->node_count - 1)) - 1;
  double *cost = NEW(search->job, double, (size_t)all + 1);
  double *cut = NEW(search->job, double, (size_t)all + 1);
  uint8_t *last = NEW(search->job, uint8_t, (size_t)all + 1);
  for (uint32_t set = 1; set <= all; set++) {
    cost[set] = INFINITY;
    for (uint32_t members = set; members; members &= members - 1) {
      uint32_t node = (uint32_t)__builtin_ctz(members) + 1;
      uint32_t before = set ^ bit_of(node);
      if (members == set)
        cut[set] = cut[before] - weight_into(graph, node, before) + weight_into(graph, node, ~set);
      // The mean of the two cuts adds half of the node's own edges, which is the same in any order.
      double total = cost[before] + graph->size[node] * (cut[before] + cut[set]);
      if (total < cost[set]) {
        cost[set] = total;
        last[set] = (uint8_t)node;
      }
    }
  }
  uint32_t *order = NEW(search->job, uint32_t, search->node_count);
  for (uint32_t set = all, at = search->node_count; set; set ^= bit_of(last[set]))
    order[--at] = last[set];
  layout_set(&search->layout, order);
  search_offer(search);
}

// Tries every order of the positions from `first` on. Each rotation brings the next node to
// `first`, and a full turn restores the order.
static void enumerate(Search *search, uint32_t first) {
  Move rotation = {first, first + 1, search->node_count};
  if (rotation.middle == rotation.end) {
    search_offer(search);
    return;
  }
  double score = search->layout.score;
  for (uint32_t turn = first; turn < search->node_count; turn++) {
    enumerate(search, first + 1);
    layout_apply(&search->layout, rotation, layout_gain(&search->layout, rotation));
  }
  search->layout.score = score;
}

void solve_exact(Search *search) {
  const Objective *objective = search->layout.objective;
  uint32_t limit = objective->is_linear_arrangement ? MAX_FOR_SUBSETS : MAX_FOR_ENUMERATION;
  if (search->node_count - 1 > limit)
    job_fail(search->job, "%u blocks are over the exact solver's limit of %u for the %s objective",
             search->node_count - 1, limit, objective->name);
  if (objective->is_linear_arrangement)
    solve_by_subsets(search);
  else
    enumerate(search, 1);
}
