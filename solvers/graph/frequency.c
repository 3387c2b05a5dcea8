// The control-flow graph is a Markov chain, and the counts x solve x = entry + x P.
//
// The method is state elimination (Grassmann, Taksar and Heyman). Taking node k out reroutes each
// path i -> k -> j as an arc i -> j, with k's loop back to itself summed as a geometric series:
//
//     A --1--> B --0.9--> C --1--> B       without C:  B loops with 0.9 and leaves with 0.1,
//              B --0.1--> exit                         so B runs 1 / 0.1 times for each A.
//
// The chance of leaving k is the sum of its other arcs, never 1 minus the loop, so nothing is
// subtracted and a loop of a billion trips keeps its digits. Taking the node with the fewest paths
// through it first keeps the graph sparse, once the plain steps are out of the way. The counts then
// follow in the reverse order.
#include "solvers/graph/frequency.h"

#include "solvers/graph/dense_chain.h"
#include "support/map.h"
#include "support/random.h"
#include "support/ranking.h"

enum {
  HUB_DEGREE = 8,      // nodes with this many edges are checked for twins
  FEW_ARCS = 8,        // so short a list is searched, and kept out of the map
  BASE_WORK = 1 << 24, // paths that any graph may reroute
  WORK_PER_EDGE = 16,  // and those that it earns by its size
  SPARE_STATES = 16,   // for hubs
  USUAL_ARCS_PER_STATE = 3,
  LEAST_DENSE_STATES = 32,
  MOST_DENSE_STATES = 1024,
};

typedef struct Arc {
  uint32_t from, to;
  uint32_t next_out, next_in;
  double probability;
} Arc;

typedef struct State {
  uint32_t first_out, first_in;   // lists that also keep the arcs of eliminated states
  uint32_t out_degree, in_degree; // these count live states only
  uint32_t arc_count;             // all arcs out that were ever made
  double arrivals;                // from the entry, by way of eliminated states
  double exit;                    // the chance of leaving the function likewise
  double escape;                  // once eliminated: the chance of not coming straight back
  bool eliminated;
} State;

typedef struct Chain {
  Job *job;
  LIST(State) states;
  LIST(Arc) arcs;
  Map arc_between;
  Ranking queue;
  uint64_t work_left;
} Chain;

static uint32_t add_state(Chain *chain) {
  PUSH(chain->job, chain->states, {.first_out = NONE, .first_in = NONE});
  return chain->states.count - 1;
}

static uint32_t find_arc(const Chain *chain, uint32_t from, uint32_t to) {
  const State *source = &chain->states.items[from];
  if (source->arc_count > FEW_ARCS)
    return map_get(&chain->arc_between, pair_key(from, to));
  uint32_t arc = source->first_out;
  while (arc != NONE && chain->arcs.items[arc].to != to)
    arc = chain->arcs.items[arc].next_out;
  return arc;
}

static uint32_t new_arc(Chain *chain, uint32_t from, uint32_t to) {
  State *source = &chain->states.items[from];
  State *target = &chain->states.items[to];
  PUSH(chain->job, chain->arcs, {from, to, source->first_out, target->first_in, 0});
  source->first_out = target->first_in = chain->arcs.count - 1;
  source->out_degree++;
  target->in_degree++;
  if (++source->arc_count > FEW_ARCS) {
    // A list that has just grown long goes into the map whole.
    uint32_t unmapped = source->arc_count == FEW_ARCS + 1 ? source->arc_count : 1;
    for (uint32_t a = source->first_out; unmapped-- > 0; a = chain->arcs.items[a].next_out)
      map_intern(chain->job, &chain->arc_between, pair_key(from, chain->arcs.items[a].to), a);
  }
  return source->first_out;
}

static void add_arc(Chain *chain, uint32_t from, uint32_t to, double probability) {
  if (from == to || probability == 0)
    return;
  uint32_t arc = find_arc(chain, from, to);
  if (arc == NONE)
    arc = new_arc(chain, from, to);
  chain->arcs.items[arc].probability += probability;
}

static uint64_t hash_edges(const Graph *graph, uint32_t node) {
  uint64_t hash = 0;
  FOR_OUT_EDGES (edge, graph, node)
    hash = scramble(hash + edge->to) + (uint64_t)(edge->weight * 0x1p60);
  return hash;
}

static bool same_edges(const Graph *graph, uint32_t a, uint32_t b) {
  if (graph_out_degree(graph, a) != graph_out_degree(graph, b))
    return false;
  const Edge *twin = &graph->edges[graph->first_out[b]];
  FOR_OUT_EDGES (edge, graph, a) {
    if (edge->to != twin->to || edge->weight != twin->weight)
      return false;
    twin++;
  }
  return true;
}

// N copies of an interpreter's indirect jump have N x N edges. Copies share one hub state instead.
static void add_branches(Chain *chain, const Graph *graph) {
  Map first_with_edges = {0};
  uint32_t *hub = NEW(chain->job, uint32_t, graph->node_count);
  for (uint32_t node = 0; node < graph->node_count; node++) {
    uint32_t source = node;
    if (graph_out_degree(graph, node) >= HUB_DEGREE) {
      uint32_t twin = map_intern(chain->job, &first_with_edges, hash_edges(graph, node), node);
      if (twin != node && same_edges(graph, node, twin)) {
        add_arc(chain, node, hub[twin], 1);
        continue;
      }
      source = hub[node] = add_state(chain);
      add_arc(chain, node, source, 1);
    }
    if (graph_out_degree(graph, node) == 0)
      chain->states.items[node].exit = 1;
    FOR_OUT_EDGES (edge, graph, node)
      add_arc(chain, source, edge->to, edge->weight);
  }
}

static double paths_through(const State *state) {
  return (double)state->in_degree * state->out_degree;
}

static _Noreturn void give_up(const Chain *chain) {
  job_fail(chain->job, "its control flow is too dense to solve for frequencies");
}

static void reroute(Chain *chain, Arc in, const State *through) {
  if (through->out_degree > chain->work_left)
    give_up(chain);
  chain->work_left -= through->out_degree;
  State *source = &chain->states.items[in.from];
  double visits = in.probability / through->escape;
  source->out_degree--;
  source->exit += visits * through->exit;
  for (uint32_t a = through->first_out; a != NONE; a = chain->arcs.items[a].next_out)
    add_arc(chain, in.from, chain->arcs.items[a].to, visits * chain->arcs.items[a].probability);
}

static void drop_dead_arcs(Chain *chain, State *state) {
  for (uint32_t *link = &state->first_out; *link != NONE;) {
    Arc *arc = &chain->arcs.items[*link];
    if (chain->states.items[arc->to].eliminated)
      *link = arc->next_out;
    else
      link = &arc->next_out;
  }
}

static void eliminate(Chain *chain, State *state) {
  State *states = chain->states.items;
  drop_dead_arcs(chain, state);
  state->eliminated = true;
  state->escape = state->exit;
  for (uint32_t a = state->first_out; a != NONE; a = chain->arcs.items[a].next_out)
    state->escape += chain->arcs.items[a].probability;
  if (state->escape < 1 / MAX_COUNT)
    state->escape = state->exit = 1 / ENDLESS_LOOP_TRIPS;

  for (uint32_t a = state->first_out; a != NONE; a = chain->arcs.items[a].next_out) {
    const Arc *out = &chain->arcs.items[a];
    states[out->to].arrivals += state->arrivals * (out->probability / state->escape);
    states[out->to].in_degree--;
  }
  for (uint32_t a = state->first_in; a != NONE; a = chain->arcs.items[a].next_in)
    if (!states[chain->arcs.items[a].from].eliminated)
      reroute(chain, chain->arcs.items[a], state);
}

// Whether the states that are left are better solved as a matrix: one with this many paths through
// it has arcs to and from about a quarter of them.
static bool is_dense(uint32_t states, double paths) {
  return states >= LEAST_DENSE_STATES && 16 * paths >= (double)states * states;
}

// One way in and at most two out. That is never a loop's header, which must go last so that the
// trips of an endless loop are counted there.
static bool is_plain_step(const State *state) {
  return state->in_degree + (state->arrivals > 0) <= 1 && state->out_degree <= 2;
}

// A state's place in the queue is checked only when it comes up, and renewed if its cost has grown.
static IndexList eliminate_while_sparse(Chain *chain) {
  IndexList order = LIST_WITH_ROOM(chain->job, uint32_t, chain->states.count);
  for (uint32_t i = 0; i < chain->states.count; i++) {
    State *state = &chain->states.items[i];
    if (!is_plain_step(state)) {
      heap_push(chain->job, &chain->queue, -paths_through(state), i);
    } else {
      eliminate(chain, state);
      PUSH(chain->job, order, i);
    }
  }
  while (chain->queue.count) {
    uint32_t left = chain->queue.count;
    Ranked next = heap_pop(&chain->queue);
    State *state = &chain->states.items[next.index];
    if (paths_through(state) > -next.key) {
      heap_push(chain->job, &chain->queue, -paths_through(state), next.index);
    } else if (is_dense(left, paths_through(state))) {
      break;
    } else {
      eliminate(chain, state);
      PUSH(chain->job, order, next.index);
    }
  }
  return order;
}

// The counts of the states that were not eliminated, and zero for the others.
static double *solve_the_rest(const Chain *chain) {
  Job *job = chain->job;
  const State *states = chain->states.items;
  uint32_t *place = NEW(job, uint32_t, chain->states.count);
  uint32_t size = 0;
  for (uint32_t i = 0; i < chain->states.count; i++)
    place[i] = states[i].eliminated ? NONE : size++;
  if (size > MOST_DENSE_STATES)
    give_up(chain);
  DenseChain dense = dense_chain_new(job, size);
  FOR_EACH (arc, chain->arcs)
    if (place[arc->from] != NONE && place[arc->to] != NONE)
      dense.probability[(size_t)place[arc->from] * size + place[arc->to]] = arc->probability;
  for (uint32_t i = 0; i < chain->states.count; i++)
    if (place[i] != NONE) {
      dense.arrivals[place[i]] = states[i].arrivals;
      dense.exit[place[i]] = states[i].exit;
    }
  const double *solved = dense_chain_solve(job, dense);
  double *count = NEW(job, double, chain->states.count);
  for (uint32_t i = 0; i < chain->states.count; i++)
    count[i] = place[i] == NONE ? 0 : solved[place[i]];
  return count;
}

// States eliminated earlier still count zero here, which is right: their arcs were rerouted.
static double *substitute(const Chain *chain, IndexList order) {
  double *count = solve_the_rest(chain);
  for (uint32_t i = order.count; i-- > 0;) {
    const State *state = &chain->states.items[order.items[i]];
    double arrivals = state->arrivals;
    for (uint32_t a = state->first_in; a != NONE; a = chain->arcs.items[a].next_in)
      arrivals += count[chain->arcs.items[a].from] * chain->arcs.items[a].probability;
    count[order.items[i]] = MIN(arrivals / state->escape, MAX_COUNT);
  }
  return count;
}

static double *solve_on_lists(Job *job, const Graph *graph, double entry_count) {
  uint32_t usual_arcs = USUAL_ARCS_PER_STATE * graph->node_count;
  Chain chain = {job, LIST_WITH_ROOM(job, State, graph->node_count + SPARE_STATES),
                 LIST_WITH_ROOM(job, Arc, usual_arcs),
                 .work_left = BASE_WORK + (uint64_t)WORK_PER_EDGE * graph->edge_count};
  add_state(&chain);
  chain.states.items[0].arrivals = entry_count;
  for (uint32_t node = 1; node < graph->node_count; node++)
    add_state(&chain);
  add_branches(&chain, graph);
  return substitute(&chain, eliminate_while_sparse(&chain));
}

static double *solve_on_matrix(Job *job, const Graph *graph, double entry_count) {
  DenseChain dense = dense_chain_new(job, graph->node_count);
  dense.arrivals[0] = entry_count;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    dense.exit[node] = graph_out_degree(graph, node) == 0;
    FOR_OUT_EDGES (edge, graph, node)
      dense.probability[(size_t)node * dense.size + edge->to] = edge->weight;
  }
  return dense_chain_solve(job, dense);
}

static void normalise(Graph *graph) {
  for (uint32_t node = 0; node < graph->node_count; node++) {
    double total = graph_weight_out(graph, node);
    FOR_OUT_EDGES (edge, graph, node)
      edge->weight = total > 0 ? edge->weight / total : 1.0 / graph_out_degree(graph, node);
  }
}

Graph flow_solve(Job *job, const Graph *branches, double entry_count) {
  Graph flow = graph_with_own_weights(job, branches);
  flow.count = NEW(job, double, branches->node_count);
  normalise(&flow);

  JobMark scratch = job_mark(job);
  double degree = (double)flow.edge_count / flow.node_count;
  const double *count =
      flow.node_count <= MOST_DENSE_STATES && is_dense(flow.node_count, degree * degree)
          ? solve_on_matrix(job, &flow, entry_count)
          : solve_on_lists(job, &flow, entry_count);
  for (uint32_t node = 0; node < branches->node_count; node++) {
    flow.count[node] = count[node];
    FOR_OUT_EDGES (edge, &flow, node)
      edge->weight *= count[node];
  }
  job_release(job, scratch);
  return flow;
}
