// An awake node tries, for each of its edges, to bring the two ends together: the segment that
// begins at the second end moves behind the first, or the segment that stops at the first moves
// before the second.
//
//     a [u] x y [v w] z    with an edge u -> v    becomes    a [u] [v w] x y z
//
// Segments of a few nodes are tried, and the whole run of nodes that edges hold together.
#include "solvers/blocks/descent.h"

#include "support/ranking.h"

enum {
  SHORT_SEGMENT = 6,
  LONGEST_SEGMENT = 64,
  MAX_REACH = 512, // positions that one move may span, which keeps a pass linear
  MAX_EDGES_TRIED = 16,
};

// Gains this small, as a share of the score, are rounding errors.
static const double NOISE = 1e-13;

typedef struct Choice {
  Layout *layout;
  Move move;
  double promise;
} Choice;

static void consider(Choice *choice, Move move) {
  Layout *layout = choice->layout;
  if (move.begin == 0 || move.begin >= move.middle || move.middle >= move.end ||
      move.end > layout->graph->node_count || move.end - move.begin > MAX_REACH)
    return;
  double promise = layout->objective->estimate ? layout->objective->estimate(layout, move)
                                               : layout_gain(layout, move);
  if (promise > choice->promise) {
    choice->move = move;
    choice->promise = promise;
  }
}

// Considers carrying the positions [begin, end) to the gap before `gap`.
static void consider_carrying(Choice *choice, uint32_t begin, uint32_t end, uint32_t gap) {
  consider(choice, gap <= begin ? (Move){gap, begin, end} : (Move){begin, end, gap});
}

static bool gap_is_bridged(Layout *layout, uint32_t gap) {
  if (gap == 0 || gap == layout->graph->node_count)
    return false;
  uint32_t first = layout->order[gap - 1];
  uint32_t second = layout->order[gap];
  layout->work++;
  return graph_edge(layout->graph, first, second) ||
         (layout->objective->is_linear_arrangement && graph_edge(layout->graph, second, first));
}

static void consider_joining(Choice *choice, uint32_t first, uint32_t second) {
  Layout *layout = choice->layout;
  uint32_t behind_first = layout->position[first] + 1;
  uint32_t at_second = layout->position[second];
  if (behind_first == at_second)
    return;
  bool bridged = true;
  for (uint32_t length = 1; length <= LONGEST_SEGMENT && (bridged || length <= SHORT_SEGMENT) &&
                            at_second + length <= layout->graph->node_count;
       length++) {
    bridged = gap_is_bridged(layout, at_second + length);
    if (length <= SHORT_SEGMENT || !bridged)
      consider_carrying(choice, at_second, at_second + length, behind_first);
  }
  bridged = true;
  for (uint32_t length = 1;
       length <= LONGEST_SEGMENT && (bridged || length <= SHORT_SEGMENT) && length < behind_first;
       length++) {
    bridged = gap_is_bridged(layout, behind_first - length);
    if (length <= SHORT_SEGMENT || !bridged)
      consider_carrying(choice, behind_first - length, behind_first, at_second);
  }
}

static void improve_at(Descent *descent, uint32_t node) {
  Layout *layout = &descent->search->layout;
  const Graph *graph = layout->graph;
  bool undirected = layout->objective->is_linear_arrangement;
  double noise = NOISE * (layout->score < 0 ? -layout->score : layout->score);
  Choice choice = {layout, .promise = noise};
  consider(&choice, swap_with_next(layout->position[node]));
  for (uint32_t i = 0; i < MIN(graph_degree(graph, node), MAX_EDGES_TRIED); i++) {
    const Edge *edge = graph_incident(graph, node, i);
    if (edge->from == edge->to || edge->weight == 0 || (edge->indirect && !undirected))
      continue;
    consider_joining(&choice, edge->from, edge->to);
    if (undirected)
      consider_joining(&choice, edge->to, edge->from);
  }
  layout->work++;
  if (choice.promise == noise)
    return;
  double gain = layout->objective->estimate ? layout_gain(layout, choice.move) : choice.promise;
  if (gain > noise)
    descent_apply(descent, choice.move, gain);
}

static void wake(Descent *descent, uint32_t node) {
  if (!descent->is_awake[node]) {
    descent->is_awake[node] = true;
    descent->awake.items[descent->awake.count++] = node;
  }
}

Descent descent_new(Search *search) {
  uint32_t count = search->node_count;
  return (Descent){search, LIST_WITH_ROOM(search->job, uint32_t, count),
                   NEW(search->job, bool, count)};
}

void descent_wake_all(Descent *descent) {
  Search *search = descent->search;
  JobMark scratch = job_mark(search->job);
  const uint32_t *hottest =
      rank_by(search->job, graph_heat(search->job, search->layout.graph), search->node_count);
  for (uint32_t i = search->node_count; i-- > 0;)
    wake(descent, hottest[i]);
  job_release(search->job, scratch);
}

void descent_wake_gap(Descent *descent, uint32_t position) {
  const Search *search = descent->search;
  wake(descent, search->layout.order[position - 1]);
  if (position < search->node_count)
    wake(descent, search->layout.order[position]);
}

void descent_apply(Descent *descent, Move move, double gain) {
  layout_apply(&descent->search->layout, move, gain);
  descent_wake_gap(descent, move.begin);
  descent_wake_gap(descent, move.begin + (move.end - move.middle));
  descent_wake_gap(descent, move.end);
}

void descend(Descent *descent) {
  while (descent->awake.count && search_goes_on(descent->search)) {
    uint32_t node = descent->awake.items[--descent->awake.count];
    descent->is_awake[node] = false;
    improve_at(descent, node);
  }
}
