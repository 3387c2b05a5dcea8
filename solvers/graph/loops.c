// Dominators are by Lengauer and Tarjan's simple method. Loops are gathered from the inside out,
// backwards from their back edges, and each finished loop then counts as one node.
#include "solvers/graph/loops.h"

#include "support/ranking.h"

static uint32_t *all_none(Job *job, uint32_t count) {
  uint32_t *indices = NEW(job, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    indices[i] = NONE;
  return indices;
}

// In `order`, parents come before their children.
static Dominators number_tree(Job *job, uint32_t *parent, IndexList order, uint32_t count) {
  Dominators tree = {parent, all_none(job, count), NEW(job, uint32_t, count), order};
  for (uint32_t at = order.count; at-- > 0;) {
    uint32_t node = order.items[at];
    tree.span[node]++;
    if (parent[node] != NONE)
      tree.span[parent[node]] += tree.span[node];
  }
  uint32_t *next_child = NEW(job, uint32_t, count);
  uint32_t next_root = 0;
  FOR_EACH (node, order) {
    uint32_t *next = parent[*node] == NONE ? &next_root : &next_child[parent[*node]];
    tree.first[*node] = *next;
    next_child[*node] = *next + 1;
    *next += tree.span[*node];
  }
  return tree;
}

typedef struct DepthFirst {
  IndexList order;  // depth first
  uint32_t *number; // a node's place in `order`, or NONE
  uint32_t *parent;
  uint32_t *semi;     // the number of a node's semidominator
  uint32_t *ancestor; // the forest of finished nodes, with its paths compressed
  uint32_t *best;     // the node of least `semi` on the way to `ancestor`
  uint32_t *path;
} DepthFirst;

static DepthFirst depth_first(Job *job, const Graph *graph, uint32_t root) {
  uint32_t count = graph->node_count;
  DepthFirst search = {.number = all_none(job, count),
                       .parent = all_none(job, count),
                       .ancestor = all_none(job, count),
                       .best = identity_order(job, count),
                       .path = NEW(job, uint32_t, count)};
  uint32_t *next_edge = COPY(job, uint32_t, graph->first_out, count);
  for (uint32_t node = root; node != NONE;) {
    if (search.number[node] == NONE) {
      search.number[node] = search.order.count;
      PUSH(job, search.order, node);
    }
    if (next_edge[node] == graph->first_out[node + 1]) {
      node = search.parent[node];
      continue;
    }
    uint32_t target = graph->edges[next_edge[node]++].to;
    if (search.number[target] == NONE) {
      search.parent[target] = node;
      node = target;
    }
  }
  search.semi = COPY(job, uint32_t, search.number, count);
  return search;
}

static uint32_t best_above(DepthFirst *search, uint32_t node) {
  uint32_t *ancestor = search->ancestor;
  uint32_t length = 0;
  for (uint32_t at = node; ancestor[at] != NONE && ancestor[ancestor[at]] != NONE;
       at = ancestor[at])
    search->path[length++] = at;
  while (length-- > 0) {
    uint32_t at = search->path[length];
    if (search->semi[search->best[ancestor[at]]] < search->semi[search->best[at]])
      search->best[at] = search->best[ancestor[at]];
    ancestor[at] = ancestor[ancestor[at]];
  }
  return search->best[node];
}

static Dominators dominators_from(Job *job, const Graph *graph, uint32_t root) {
  DepthFirst search = depth_first(job, graph, root);
  uint32_t *semi = search.semi;
  uint32_t *dominator = all_none(job, graph->node_count);
  uint32_t *waiting = all_none(job, graph->node_count); // lists of nodes, by semidominator
  uint32_t *next_waiting = all_none(job, graph->node_count);
  for (uint32_t at = search.order.count; at-- > 1;) {
    uint32_t node = search.order.items[at];
    FOR_IN_EDGES (edge, graph, node) {
      uint32_t candidate = semi[best_above(&search, edge->from)];
      semi[node] = MIN(semi[node], candidate);
    }
    next_waiting[node] = waiting[semi[node]];
    waiting[semi[node]] = node;
    uint32_t parent = search.ancestor[node] = search.parent[node];
    for (uint32_t *head = &waiting[search.number[parent]]; *head != NONE;
         *head = next_waiting[*head]) {
      uint32_t best = best_above(&search, *head);
      dominator[*head] = semi[best] < semi[*head] ? best : parent;
    }
  }
  FOR_EACH (node, search.order)
    if (*node != root && search.number[dominator[*node]] != semi[*node])
      dominator[*node] = dominator[dominator[*node]];
  return number_tree(job, dominator, search.order, graph->node_count);
}

Dominators find_dominators(Job *job, const Graph *graph) {
  return dominators_from(job, graph, 0);
}

Dominators find_post_dominators(Job *job, const Graph *graph, const bool *is_exit) {
  uint32_t root = graph->node_count;
  EdgeList edges = {0};
  for (uint32_t node = 0; node < root; node++) {
    FOR_OUT_EDGES (edge, graph, node)
      PUSH(job, edges, {edge->to, node});
    if (is_exit[node])
      PUSH(job, edges, {root, node});
  }
  Graph reversed = graph_build(
      job, (PgocoGraph){root + 1, NEW(job, uint32_t, root + 1), edges.count, edges.items});
  return dominators_from(job, &reversed, root);
}

// The header of the outermost finished loop around `node`, or else the node itself.
static uint32_t representative(uint32_t *merged, uint32_t node) {
  while (merged[node] != node)
    node = merged[node] = merged[merged[node]];
  return node;
}

Loops find_loops(Job *job, const Graph *graph, const Dominators *dominators) {
  uint32_t count = graph->node_count;
  Loops loops = {all_none(job, count), NEW(job, uint32_t, count), all_none(job, count)};
  uint32_t *merged = identity_order(job, count);
  IndexList pending = {0};
  for (uint32_t at = dominators->order.count; at-- > 0;) {
    uint32_t header = dominators->order.items[at];
    FOR_IN_EDGES (edge, graph, header)
      if (dominates(dominators, header, edge->from)) {
        loops.innermost[header] = header;
        PUSH(job, pending, edge->from);
      }
    while (pending.count > 0) {
      uint32_t node = representative(merged, pending.items[--pending.count]);
      if (node == header || !dominates(dominators, header, node))
        continue;
      merged[node] = loops.outer[node] = header;
      FOR_IN_EDGES (edge, graph, node)
        PUSH(job, pending, edge->from);
    }
  }
  FOR_EACH (node, dominators->order) {
    uint32_t outer = loops.outer[*node];
    bool is_header = loops.innermost[*node] == *node;
    loops.innermost[*node] = is_header ? *node : outer;
    loops.depth[*node] = (outer == NONE ? 0 : loops.depth[outer]) + is_header;
  }
  loops.nesting = number_tree(job, loops.outer, dominators->order, count);
  return loops;
}
