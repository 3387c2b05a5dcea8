// The one sparse graph: IR blocks, machine blocks, stored instances and call graphs all use it.
//
// Node 0 is the entry. Edges are sorted by source, then target, and no two join the same pair.
#ifndef PGOCO_SOLVERS_GRAPH_GRAPH_H
#define PGOCO_SOLVERS_GRAPH_GRAPH_H

#include "support/job.h"

// Far above real functions; past them the plugin leaves a function alone.
enum { GRAPH_MAX_NODES = 1 << 20, GRAPH_MAX_EDGES = 1 << 22 };

typedef PgocoEdge Edge;
typedef LIST(Edge) EdgeList;

typedef struct Graph {
  uint32_t node_count;
  uint32_t edge_count;
  uint32_t *size;
  double *count; // how often each node runs; null where only the edges tell
  Edge *edges;
  uint32_t *first_out; // node n's edges are edges[first_out[n]] up to edges[first_out[n + 1]]
  uint32_t *first_in;  // likewise into `incoming`
  uint32_t *incoming;  // edge indices, sorted by target
} Graph;

// Checks and copies the arrays. Parallel edges merge, and are indirect only if all of them were.
Graph graph_build(Job *job, PgocoGraph arrays);

// The same nodes and edges, with weights that may change without touching `graph`.
Graph graph_with_own_weights(Job *job, const Graph *graph);

// The part of `graph` among `nodes`, renumbered in that order, without its edges of weight zero.
Graph graph_subset(Job *job, const Graph *graph, const uint32_t *nodes, uint32_t count);

// Null if there is none.
const Edge *graph_edge(const Graph *graph, uint32_t from, uint32_t to);

double graph_weight_out(const Graph *graph, uint32_t node);
double graph_weight_in(const Graph *graph, uint32_t node);

typedef enum Direction { FORWARDS, BACKWARDS } Direction;

// For each node, whether a path leads there from `start`, or back from there to `start`.
bool *graph_reach(Job *job, const Graph *graph, uint32_t start, Direction direction);

double graph_max_count(const Graph *graph);

// A copy of `count`, or else what the edges tell of it.
double *graph_heat(Job *job, const Graph *graph);

static inline uint32_t graph_out_degree(const Graph *graph, uint32_t node) {
  return graph->first_out[node + 1] - graph->first_out[node];
}

static inline uint32_t graph_in_degree(const Graph *graph, uint32_t node) {
  return graph->first_in[node + 1] - graph->first_in[node];
}

static inline uint32_t edge_other_end(const Edge *edge, uint32_t node) {
  return edge->from == node ? edge->to : edge->from;
}

// The node's edges by one index below `graph_degree`: first those out, then those in.
static inline uint32_t graph_degree(const Graph *graph, uint32_t node) {
  return graph_out_degree(graph, node) + graph_in_degree(graph, node);
}

static inline const Edge *graph_incident(const Graph *graph, uint32_t node, uint32_t index) {
  uint32_t outgoing = graph_out_degree(graph, node);
  return &graph
              ->edges[index < outgoing ? graph->first_out[node] + index
                                       : graph->incoming[graph->first_in[node] + index - outgoing]];
}

// NOLINTBEGIN(bugprone-macro-parentheses): `edge` is a name to declare
#define FOR_OUT_EDGES(edge, graph, node)                                                           \
  for (Edge *edge = (graph)->edges + (graph)->first_out[node],                                     \
            *edge##_end = (graph)->edges + (graph)->first_out[(node) + 1];                         \
       edge < edge##_end; edge++)

#define FOR_IN_EDGES(edge, graph, node)                                                            \
  for (uint32_t edge##_at = (graph)->first_in[node]; edge##_at < (graph)->first_in[(node) + 1];    \
       edge##_at++)                                                                                \
    for (Edge *edge = &(graph)->edges[(graph)->incoming[edge##_at]]; edge; edge = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#endif
