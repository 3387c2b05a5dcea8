// The objective of Malagón's thesis (section 4.2): each edge scores its weight times the size of
// all that lies outside the span from one of its ends to the other. The entry takes no part.
//
// A move carries each run past the other, so an edge from a run to the outside grows or shrinks by
// the other run's size. The weight that crosses each gap (`cut`) gives that sum for a whole run at
// once. Only the edges between the two runs need a look, and the shorter run finds them all.
#include "solvers/objectives/objective.h"

#include <stdlib.h>

typedef struct Link {
  uint32_t other;
  double weight;
} Link;

typedef struct Arrangement {
  uint32_t *first_link; // each node's edges in both directions, side by side for speed
  Link *links;
  double *cut; // the weight of the edges that cross the gap before each position
} Arrangement;

static bool takes_part(const Edge *edge) {
  return edge->from != 0 && edge->to != 0 && edge->from != edge->to;
}

static void *prepare(Job *job, const Graph *graph) {
  Arrangement *model = NEW(job, Arrangement, 1);
  *model = (Arrangement){.first_link = NEW(job, uint32_t, graph->node_count + 1),
                         .links = NEW(job, Link, 2 * (size_t)graph->edge_count),
                         .cut = NEW(job, double, graph->node_count + 1)};
  uint32_t count = 0;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    for (uint32_t i = 0; i < graph_degree(graph, node); i++) {
      const Edge *edge = graph_incident(graph, node, i);
      if (takes_part(edge))
        model->links[count++] = (Link){edge_other_end(edge, node), edge->weight};
    }
    model->first_link[node + 1] = count;
  }
  return model;
}

static void refresh(Layout *layout, uint32_t begin, uint32_t end) {
  Arrangement *model = layout->model;
  for (uint32_t at = begin; at + 1 < end; at++) {
    uint32_t node = layout->order[at];
    double cut = model->cut[at];
    for (uint32_t i = model->first_link[node]; i < model->first_link[node + 1]; i++) {
      Link link = model->links[i];
      cut += layout->position[link.other] > at ? link.weight : -link.weight;
    }
    model->cut[at + 1] = cut;
    layout->work += model->first_link[node + 1] - model->first_link[node];
  }
}

static long double score(const Layout *layout) {
  const Graph *graph = layout->graph;
  int64_t total_size = layout->address[graph->node_count] - graph->size[0];
  long double sum = 0;
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
    if (!takes_part(edge))
      continue;
    uint32_t from = layout->position[edge->from];
    uint32_t to = layout->position[edge->to];
    int64_t span = layout->address[MAX(from, to) + 1] - layout->address[MIN(from, to)];
    sum += (long double)edge->weight * (long double)(total_size - span);
  }
  return sum;
}

static double gain(Layout *layout, Move move) {
  const Arrangement *model = layout->model;
  const int64_t *address = layout->address;
  const double *cut = model->cut;
  double first_size = (double)(address[move.middle] - address[move.begin]);
  double second_size = (double)(address[move.end] - address[move.middle]);
  double sum = second_size * (cut[move.middle] - cut[move.begin]) -
               first_size * (cut[move.end] - cut[move.middle]);

  // That sum has shortened each edge between the runs by both sizes. In truth such an edge changes
  // direction, so each is corrected here.
  bool first_is_shorter = move.middle - move.begin <= move.end - move.middle;
  uint32_t begin = first_is_shorter ? move.begin : move.middle;
  uint32_t end = first_is_shorter ? move.middle : move.end;
  uint32_t other_begin = first_is_shorter ? move.middle : move.begin;
  uint32_t other_length = (move.end - move.begin) - (end - begin);
  for (uint32_t at = begin; at < end; at++) {
    uint32_t node = layout->order[at];
    for (uint32_t i = model->first_link[node]; i < model->first_link[node + 1]; i++) {
      uint32_t other = layout->position[model->links[i].other];
      if (other - other_begin < other_length) {
        int64_t twice_apart =
            llabs(address[at] + address[at + 1] - address[other] - address[other + 1]);
        sum += model->links[i].weight * ((double)twice_apart - 2 * (first_size + second_size));
      }
    }
    layout->work += 1 + model->first_link[node + 1] - model->first_link[node];
  }
  return sum;
}

static double bond(const Layout *layout, const Edge *edge) {
  (void)layout;
  return takes_part(edge) ? edge->weight : 0;
}

const Objective THESIS_OBJECTIVE = {.name = "thesis",
                                    .is_linear_arrangement = true,
                                    .prepare = prepare,
                                    .refresh = refresh,
                                    .score = score,
                                    .gain = gain,
                                    .bond = bond};
