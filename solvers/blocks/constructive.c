// The thesis's constructive algorithm (section 5.1). It draws a parent block, then each of its
// unplaced successors, and adds them to the two ends of the order in turn. A block's chance is its
// rank by weight, 1 for the lightest, to the power tau1 for parents and tau2 for children.
#include "solvers/blocks/search.h"
#include "support/ranking.h"

#include <math.h>

typedef struct Builder {
  Search *search;
  double *rank;
  bool *placed;
  uint32_t *line; // the order grows outwards from the middle
  uint32_t front, back;
} Builder;

// Sorting by such keys is the same as drawing one by one with chances in proportion to the weights.
static double draw(Builder *builder, uint32_t node, double tau) {
  return log(random_fraction(&builder->search->random)) / pow(builder->rank[node], tau);
}

static void place(Builder *builder, uint32_t node) {
  builder->placed[node] = true;
  if ((builder->back - builder->front) % 2)
    builder->line[--builder->front] = node;
  else
    builder->line[builder->back++] = node;
}

static double *ranks_by_weight(Job *job, const Graph *graph) {
  double *rank = NEW(job, double, graph->node_count);
  for (uint32_t node = 1; node < graph->node_count; node++)
    rank[node] = graph_weight_out(graph, node);
  const uint32_t *heaviest = rank_by(job, rank + 1, graph->node_count - 1);
  for (uint32_t i = 0; i + 1 < graph->node_count; i++)
    rank[heaviest[i] + 1] = graph->node_count - 1 - i;
  return rank;
}

void solve_constructive(Search *search) {
  Job *job = search->job;
  const Graph *graph = search->layout.graph;
  uint32_t count = search->node_count;
  Builder builder = {search,
                     ranks_by_weight(job, graph),
                     NEW(job, bool, count),
                     NEW(job, uint32_t, 2 * (size_t)count),
                     count,
                     count};
  builder.placed[0] = true;

  Ranking parents = {0};
  Ranking children = {0};
  for (uint32_t node = 1; node < count; node++)
    heap_push(job, &parents, draw(&builder, node, search->options->tau1), node);
  while (parents.count) {
    uint32_t parent = heap_pop(&parents).index;
    if (builder.placed[parent])
      continue;
    place(&builder, parent);
    FOR_OUT_EDGES (edge, graph, parent)
      if (edge->weight > 0 && !builder.placed[edge->to])
        heap_push(job, &children, draw(&builder, edge->to, search->options->tau2), edge->to);
    while (children.count)
      place(&builder, heap_pop(&children).index);
  }
  builder.line[--builder.front] = 0;
  layout_set(&search->layout, builder.line + builder.front);
  search_offer(search);
}
