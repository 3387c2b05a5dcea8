#include "solvers/graph/loops.h"
#include "harness.h"

// Unlike `random_branches`, with nodes that nothing reaches and cycles that reach no exit.
static Graph random_graph(Job *job, Random *random) {
  uint32_t count = 1 + random_below(random, 24);
  EdgeList edges = {0};
  for (uint32_t from = 0; from < count; from++)
    for (uint32_t i = random_below(random, 4); i > 0; i--)
      PUSH(job, edges, {from, random_below(random, count), 1});
  return graph_build(job, (PgocoGraph){count, NEW(job, uint32_t, count), edges.count, edges.items});
}

static void mark(const Graph *graph, uint32_t node, uint32_t avoided, bool *reached) {
  if (node == avoided || reached[node])
    return;
  reached[node] = true;
  FOR_OUT_EDGES (edge, graph, node)
    mark(graph, edge->to, avoided, reached);
}

static bool reaches(Job *job, const Graph *graph, uint32_t from, uint32_t to, uint32_t avoided) {
  bool *reached = NEW(job, bool, graph->node_count);
  mark(graph, from, avoided, reached);
  return reached[to];
}

PROPERTY(a_dominator_lies_on_every_path, 200) {
  Graph graph = random_graph(job, random);
  uint32_t exit = graph.node_count - 1;
  bool *is_exit = NEW(job, bool, graph.node_count);
  is_exit[exit] = true;
  Dominators before = find_dominators(job, &graph);
  Dominators after = find_post_dominators(job, &graph, is_exit);
  for (uint32_t a = 0; a <= exit; a++)
    for (uint32_t b = 0; b <= exit; b++) {
      CHECK(dominates(&before, a, b) ==
            (reaches(job, &graph, 0, b, NONE) && !reaches(job, &graph, 0, b, a)));
      CHECK(dominates(&after, a, b) ==
            (reaches(job, &graph, b, exit, NONE) && !reaches(job, &graph, b, exit, a)));
    }
}

PROPERTY(a_loop_is_what_reaches_its_back_edges, 200) {
  Graph graph = random_graph(job, random);
  Dominators dominators = find_dominators(job, &graph);
  Loops loops = find_loops(job, &graph, &dominators);
  FOR_EACH (node, dominators.order) {
    uint32_t depth = 0;
    FOR_EACH (header, dominators.order) {
      bool inside = false;
      FOR_IN_EDGES (edge, &graph, *header)
        inside |= dominates(&dominators, *header, edge->from) &&
                  (*node == *header || reaches(job, &graph, *node, edge->from, *header));
      CHECK(inside ==
            (loops.innermost[*header] == *header && loop_contains(&loops, *header, *node)));
      depth += inside;
    }
    CHECK(loops.depth[*node] == depth);
    CHECK(depth ? loops.depth[loops.innermost[*node]] == depth : loops.innermost[*node] == NONE);
  }
}
