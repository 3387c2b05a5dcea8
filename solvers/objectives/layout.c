#include "solvers/objectives/layout.h"

#include "solvers/objectives/objective.h"
#include "support/ranking.h"

#include <string.h>

static void refresh(Layout *layout, uint32_t begin, uint32_t end) {
  for (uint32_t at = begin; at < end; at++) {
    uint32_t node = layout->order[at];
    layout->position[node] = at;
    layout->address[at + 1] = layout->address[at] + layout->graph->size[node];
  }
  layout->work += end - begin;
  if (layout->objective->refresh)
    layout->objective->refresh(layout, begin, end);
}

static void rescore(Layout *layout, uint32_t begin, uint32_t end) {
  refresh(layout, begin, end);
  layout->score = (double)layout_exact_score(layout);
  layout->work += layout->graph->edge_count + layout->graph->node_count;
  layout->evaluations++;
}

Layout layout_new(Job *job, const Graph *graph, const Objective *objective) {
  uint32_t count = graph->node_count;
  Layout layout = {.graph = graph,
                   .objective = objective,
                   .model = objective->prepare(job, graph),
                   .order = identity_order(job, count),
                   .position = NEW(job, uint32_t, count),
                   .address = NEW(job, int64_t, count + 1)};
  rescore(&layout, 0, count);
  return layout;
}

void layout_set(Layout *layout, const uint32_t *order) {
  memcpy(layout->order, order, layout->graph->node_count * sizeof *order);
  rescore(layout, 0, layout->graph->node_count);
}

double layout_gain(Layout *layout, Move move) {
  layout->evaluations++;
  return layout->objective->gain(layout, move);
}

static void mirror(uint32_t *order, uint32_t begin, uint32_t end) {
  for (; begin + 1 < end; begin++, end--) {
    uint32_t first = order[begin];
    order[begin] = order[end - 1];
    order[end - 1] = first;
  }
}

void layout_apply(Layout *layout, Move move, double gain) {
  mirror(layout->order, move.begin, move.middle);
  mirror(layout->order, move.middle, move.end);
  mirror(layout->order, move.begin, move.end);
  refresh(layout, move.begin, move.end);
  layout->score += gain;
}

void layout_reverse(Layout *layout, uint32_t begin, uint32_t end) {
  mirror(layout->order, begin, end);
  rescore(layout, begin, end);
}

long double layout_exact_score(const Layout *layout) {
  return layout->objective->score(layout);
}
