// A model of the processor's front end, in units of one taken branch. It extends ext-TSP (Newell
// and Pupyrev) and has two kinds of term:
//
// - Each joint, where one block follows another, earns the taken branches and the jump instruction
//   that falling through saves. It pays for a difference in heat, as the colder block then fills
//   part of a cache line that the hotter one keeps loaded.
// - Each edge earns more the nearer its target is: within a cache line, within reach of a two-byte
//   jump, and within the window that prefetching covers.
#include "solvers/objectives/objective.h"

#include <math.h>

static const double JUMP_INSTRUCTION = 0.4;
static const double SHARED_LINE = 0.002;

static const double SAME_LINE = 0.03, LINE_BYTES = 64;
static const double SHORT_JUMP = 0.02, SHORT_JUMP_BYTES = 127;
static const double NEARBY = 0.05, FORWARD_BYTES = 1024, BACKWARD_BYTES = 640;

typedef struct EdgeGains {
  double *heat;
  double *fall_through; // what each edge saves if it falls through
} EdgeGains;

// A block none of whose direct edges falls through ends in a jump along the lightest of them.
static double closing_jumps(const Graph *graph, uint32_t node) {
  double lightest = INFINITY;
  FOR_OUT_EDGES (edge, graph, node)
    if (!edge->indirect)
      lightest = MIN(lightest, edge->weight);
  return lightest;
}

static void *prepare(Job *job, const Graph *graph) {
  EdgeGains *model = NEW(job, EdgeGains, 1);
  *model = (EdgeGains){graph_heat(job, graph), NEW(job, double, graph->edge_count)};
  for (uint32_t node = 0; node < graph->node_count; node++) {
    double jumps = closing_jumps(graph, node);
    FOR_OUT_EDGES (edge, graph, node)
      if (!edge->indirect)
        model->fall_through[edge - graph->edges] = edge->weight + JUMP_INSTRUCTION * jumps;
  }
  return model;
}

static double joint_score(const Layout *layout, uint32_t first, uint32_t second) {
  const EdgeGains *model = layout->model;
  if (second == NONE)
    return -SHARED_LINE * model->heat[first];
  const Edge *edge = graph_edge(layout->graph, first, second);
  return (edge ? model->fall_through[edge - layout->graph->edges] : 0) -
         SHARED_LINE * fabs(model->heat[first] - model->heat[second]);
}

static uint32_t node_at(const Layout *layout, uint32_t position) {
  return position < layout->graph->node_count ? layout->order[position] : NONE;
}

// `leap` runs from the end of an edge's source to the start of its target.
static double nearness(int64_t leap) {
  double distance = fabs((double)leap);
  double window = leap < 0 ? BACKWARD_BYTES : FORWARD_BYTES;
  if (distance >= window)
    return 0;
  return NEARBY * (1 - distance / window) + (distance <= SHORT_JUMP_BYTES ? SHORT_JUMP : 0) +
         (distance < LINE_BYTES ? SAME_LINE * (1 - distance / LINE_BYTES) : 0);
}

static int64_t leap_of(const Layout *layout, const Edge *edge) {
  return layout_start(layout, edge->to) - layout->address[layout->position[edge->from] + 1];
}

static long double score(const Layout *layout) {
  const Graph *graph = layout->graph;
  double sum = 0;
  for (uint32_t at = 0; at < graph->node_count; at++)
    sum += joint_score(layout, layout->order[at], node_at(layout, at + 1));
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    sum += edge->weight * nearness(leap_of(layout, edge));
  return sum;
}

static double joints_gain(Layout *layout, Move move) {
  uint32_t before = layout->order[move.begin - 1];
  uint32_t first_head = layout->order[move.begin];
  uint32_t first_tail = layout->order[move.middle - 1];
  uint32_t second_head = layout->order[move.middle];
  uint32_t second_tail = layout->order[move.end - 1];
  uint32_t after = node_at(layout, move.end);
  layout->work += 6;
  return joint_score(layout, before, second_head) - joint_score(layout, before, first_head) +
         joint_score(layout, second_tail, first_head) -
         joint_score(layout, first_tail, second_head) + joint_score(layout, first_tail, after) -
         joint_score(layout, second_tail, after);
}

static double edge_gain(const Layout *layout, Move move, const Edge *edge) {
  int64_t stretch = layout_shift(layout, move, layout->position[edge->to]) -
                    layout_shift(layout, move, layout->position[edge->from]);
  if (stretch == 0)
    return 0;
  int64_t leap = leap_of(layout, edge);
  return edge->weight * (nearness(leap + stretch) - nearness(leap));
}

static double gain(Layout *layout, Move move) {
  const Graph *graph = layout->graph;
  double sum = joints_gain(layout, move);
  for (uint32_t at = move.begin; at < move.end; at++) {
    uint32_t node = layout->order[at];
    FOR_OUT_EDGES (edge, graph, node)
      sum += edge_gain(layout, move, edge);
    FOR_IN_EDGES (edge, graph, node)
      if (layout->position[edge->from] < move.begin || layout->position[edge->from] >= move.end)
        sum += edge_gain(layout, move, edge);
    layout->work += graph_degree(graph, node);
  }
  return sum;
}

static double bond(const Layout *layout, const Edge *edge) {
  return joint_score(layout, edge->from, edge->to);
}

const Objective CPU_OBJECTIVE = {.name = "cpu",
                                 .prepare = prepare,
                                 .score = score,
                                 .gain = gain,
                                 .estimate = joints_gain,
                                 .bond = bond};
