#include "solvers/graph/graph.h"

#include <string.h>

// No count comes near this, and sums of such weights times any distance stay finite.
static const double MAX_WEIGHT = 1e200;

static void check(Job *job, PgocoGraph arrays) {
  if (arrays.node_count == 0)
    job_fail(job, "the graph has no entry node");
  if (arrays.node_count > GRAPH_MAX_NODES || arrays.edge_count > GRAPH_MAX_EDGES)
    job_fail(job, "%u nodes and %u edges are over the limit of %d nodes and %d edges",
             arrays.node_count, arrays.edge_count, GRAPH_MAX_NODES, GRAPH_MAX_EDGES);
  for (uint32_t i = 0; i < arrays.edge_count; i++) {
    Edge edge = arrays.edges[i];
    if (edge.from >= arrays.node_count || edge.to >= arrays.node_count)
      job_fail(job, "edge %u joins %u to %u, but there are %u nodes", i, edge.from, edge.to,
               arrays.node_count);
    if (!(edge.weight >= 0 && edge.weight <= MAX_WEIGHT))
      job_fail(job, "edge %u has the weight %g; weights lie between 0 and %g", i, edge.weight,
               MAX_WEIGHT);
  }
}

typedef enum End { BY_SOURCE, BY_TARGET } End;

static uint32_t end_of(const Edge *edge, End end) {
  return end == BY_SOURCE ? edge->from : edge->to;
}

// Where each node's edges begin, once they are sorted by that end.
static uint32_t *offsets(Job *job, PgocoGraph arrays, End end) {
  uint32_t *first = NEW(job, uint32_t, arrays.node_count + 1);
  for (uint32_t i = 0; i < arrays.edge_count; i++)
    first[end_of(&arrays.edges[i], end) + 1]++;
  for (uint32_t node = 0; node < arrays.node_count; node++)
    first[node + 1] += first[node];
  return first;
}

// A stable counting sort of the edge indices in `order`, or of all in turn if that is null.
static uint32_t *sort_edges(Job *job, PgocoGraph arrays, const uint32_t *order, End end) {
  uint32_t *next = offsets(job, arrays, end);
  uint32_t *sorted = NEW(job, uint32_t, arrays.edge_count);
  for (uint32_t i = 0; i < arrays.edge_count; i++) {
    uint32_t index = order ? order[i] : i;
    sorted[next[end_of(&arrays.edges[index], end)]++] = index;
  }
  return sorted;
}

Graph graph_build(Job *job, PgocoGraph arrays) {
  check(job, arrays);
  Graph graph = {.node_count = arrays.node_count,
                 .size = COPY(job, uint32_t, arrays.sizes, arrays.node_count),
                 .edges = NEW(job, Edge, arrays.edge_count)};

  JobMark scratch = job_mark(job);
  uint32_t *sorted = sort_edges(job, arrays, sort_edges(job, arrays, NULL, BY_TARGET), BY_SOURCE);
  Edge *last = NULL;
  for (uint32_t i = 0; i < arrays.edge_count; i++) {
    Edge edge = arrays.edges[sorted[i]];
    if (last && last->from == edge.from && last->to == edge.to) {
      last->weight += edge.weight;
      last->indirect &= edge.indirect;
    } else {
      last = &graph.edges[graph.edge_count++];
      *last = edge;
    }
  }
  job_release(job, scratch);

  PgocoGraph merged = {graph.node_count, graph.size, graph.edge_count, graph.edges};
  graph.first_out = offsets(job, merged, BY_SOURCE);
  graph.first_in = offsets(job, merged, BY_TARGET);
  graph.incoming = sort_edges(job, merged, NULL, BY_TARGET);
  return graph;
}

Graph graph_with_own_weights(Job *job, const Graph *graph) {
  Graph copy = *graph;
  copy.edges = COPY(job, Edge, graph->edges, graph->edge_count);
  return copy;
}

Graph graph_subset(Job *job, const Graph *graph, const uint32_t *nodes, uint32_t count) {
  uint32_t *renumbered = NEW(job, uint32_t, graph->node_count);
  memset(renumbered, 0xff, graph->node_count * sizeof *renumbered);
  uint32_t *sizes = NEW(job, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) {
    renumbered[nodes[i]] = i;
    sizes[i] = graph->size[nodes[i]];
  }
  EdgeList edges = {0};
  for (uint32_t i = 0; i < count; i++)
    FOR_OUT_EDGES (edge, graph, nodes[i])
      if (renumbered[edge->to] != NONE && edge->weight > 0)
        PUSH(job, edges, {i, renumbered[edge->to], edge->weight, edge->indirect});
  Graph subset = graph_build(job, (PgocoGraph){count, sizes, edges.count, edges.items});
  if (graph->count) {
    subset.count = NEW(job, double, count);
    for (uint32_t i = 0; i < count; i++)
      subset.count[i] = graph->count[nodes[i]];
  }
  return subset;
}

const Edge *graph_edge(const Graph *graph, uint32_t from, uint32_t to) {
  uint32_t low = graph->first_out[from];
  uint32_t high = graph->first_out[from + 1];
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (graph->edges[middle].to == to)
      return &graph->edges[middle];
    if (graph->edges[middle].to < to)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

double graph_weight_out(const Graph *graph, uint32_t node) {
  double sum = 0;
  FOR_OUT_EDGES (edge, graph, node)
    sum += edge->weight;
  return sum;
}

double graph_weight_in(const Graph *graph, uint32_t node) {
  double sum = 0;
  FOR_IN_EDGES (edge, graph, node)
    sum += edge->weight;
  return sum;
}

double graph_max_count(const Graph *graph) {
  double most = 0;
  for (uint32_t node = 0; node < graph->node_count; node++)
    most = MAX(most, graph->count[node]);
  return most;
}

double *graph_heat(Job *job, const Graph *graph) {
  if (graph->count)
    return COPY(job, double, graph->count, graph->node_count);
  double *heat = NEW(job, double, graph->node_count);
  for (uint32_t node = 0; node < graph->node_count; node++) {
    double in = graph_weight_in(graph, node);
    double out = graph_weight_out(graph, node);
    heat[node] = MAX(in, out);
  }
  return heat;
}

bool *graph_reach(Job *job, const Graph *graph, uint32_t start, Direction direction) {
  bool *reached = NEW(job, bool, graph->node_count);
  IndexList stack = {0};
  reached[start] = true;
  PUSH(job, stack, start);
  while (stack.count) {
    uint32_t node = stack.items[--stack.count];
    uint32_t outgoing = graph_out_degree(graph, node);
    uint32_t end = direction == FORWARDS ? outgoing : graph_degree(graph, node);
    for (uint32_t i = direction == FORWARDS ? 0 : outgoing; i < end; i++) {
      uint32_t other = edge_other_end(graph_incident(graph, node, i), node);
      if (!reached[other])
        PUSH(job, stack, other);
      reached[other] = true;
    }
  }
  return reached;
}
