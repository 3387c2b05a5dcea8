// Function ordering by reinforcement learning, after Chen and Chung, "Profile-Guided Optimization
// for Function Reordering: A Reinforcement Learning Approach".
//
// An episode walks the call graph and places each function as it gets there. Following an arc earns
// its weight. SARSA learns what each arc is worth, future rewards included, while the share of
// greedy steps grows from none to all. With A->B 100, A->C 40, B->C 30, C->D 90 and B->E 60, the
// best walk is A B E, then C D, and earns 250.
//
// The paper leaves dead ends open: here the walk goes on from the heaviest function not yet placed.
// Its table of n * n values becomes one value for each arc, since no other can ever be updated.
#include "solvers/functions/orderer.h"
#include "support/random.h"
#include "support/ranking.h"

#include <math.h>
#include <string.h>

enum { FIRST_EPISODES = 1000, LAST_EPISODES_KEPT = 50 };

static const double LEARNING_RATE = 0.1;
static const double DISCOUNT = 0.1;

// Training is repeated with this many times the episodes, until two results are this close.
static const double GROWTH = 1.5;
static const double TOLERANCE = 0.05;

// Work counts the functions and arcs visited. A graph with more than 20,000 of them together gets
// fewer episodes.
static const double USUAL_BUDGET = 5e7;

typedef struct Learner {
  Graph arcs;
  uint32_t *target; // of each arc, packed for speed
  double *value;    // of each arc: the paper's Q
  uint32_t start;
  uint32_t *by_weight;
  bool *is_placed;
  uint32_t *open; // scratch: the arcs that can be followed from one function
  uint32_t *walk;
  Random random;
} Learner;

typedef struct Walk {
  uint32_t *order;
  double reward;
} Walk;

// A callee in front of its caller lies further from the call, which is taken to be in the middle of
// the caller. So each call gets a reverse arc, lighter by the ratio of the two distances.
static Graph with_reverse_arcs(Job *job, const Graph *calls) {
  Edge *arcs = NEW(job, Edge, 2 * (size_t)calls->edge_count);
  uint32_t count = 0;
  for (const Edge *call = calls->edges; call < calls->edges + calls->edge_count; call++) {
    double half = calls->size[call->from] / 2.0;
    arcs[count++] = *call;
    if (!graph_edge(calls, call->to, call->from))
      arcs[count++] =
          (Edge){call->to, call->from, call->weight * half / (half + calls->size[call->to])};
  }
  return graph_build(job, (PgocoGraph){calls->node_count, calls->size, count, arcs});
}

static uint32_t starting_function(const Program *program, const uint32_t *by_weight) {
  if (program->main != NONE)
    return program->main;
  for (uint32_t rank = 0; rank < program->calls.node_count; rank++)
    if (graph_in_degree(&program->calls, by_weight[rank]) == 0)
      return by_weight[rank];
  return by_weight[0];
}

static Learner learner_new(Job *job, const Program *program, uint64_t seed) {
  const Graph *calls = &program->calls;
  uint32_t count = calls->node_count;
  double *weights = NEW(job, double, count);
  for (uint32_t node = 0; node < count; node++)
    weights[node] = calls->count[node] + graph_weight_out(calls, node);
  Learner learner = {.arcs = with_reverse_arcs(job, calls),
                     .by_weight = rank_by(job, weights, count),
                     .is_placed = NEW(job, bool, count),
                     .open = NEW(job, uint32_t, count),
                     .walk = NEW(job, uint32_t, count),
                     .random = {scramble(seed)}};
  learner.start = starting_function(program, learner.by_weight);
  learner.value = NEW(job, double, learner.arcs.edge_count);
  learner.target = NEW(job, uint32_t, learner.arcs.edge_count);
  for (uint32_t arc = 0; arc < learner.arcs.edge_count; arc++)
    learner.target[arc] = learner.arcs.edges[arc].to;
  return learner;
}

// NONE at a dead end.
static uint32_t choose_arc(Learner *learner, uint32_t node, double greed) {
  uint32_t *open = learner->open;
  uint32_t count = 0;
  for (uint32_t arc = learner->arcs.first_out[node], end = learner->arcs.first_out[node + 1];
       arc < end; arc++) {
    open[count] = arc;
    count += !learner->is_placed[learner->target[arc]];
  }
  if (count <= 1)
    return count ? open[0] : NONE;
  if (random_fraction(&learner->random) >= greed)
    return open[random_below(&learner->random, count)];
  uint32_t best = open[0];
  for (uint32_t i = 1; i < count; i++)
    best = learner->value[open[i]] > learner->value[best] ? open[i] : best;
  return best;
}

// Leaves its order in `learner->walk`, and returns the sum of its rewards.
static double run_episode(Learner *learner, double greed) {
  uint32_t count = learner->arcs.node_count;
  memset(learner->is_placed, 0, count * sizeof(bool));
  const uint32_t *heaviest = learner->by_weight;
  double total = 0;
  for (uint32_t at = 0, arc = NONE; at < count; at++) {
    while (arc == NONE && learner->is_placed[*heaviest])
      heaviest++;
    uint32_t node = arc != NONE ? learner->target[arc] : at ? *heaviest : learner->start;
    learner->walk[at] = node;
    learner->is_placed[node] = true;
    uint32_t next = choose_arc(learner, node, greed);
    if (arc != NONE) {
      double reward = learner->arcs.edges[arc].weight;
      double future = next == NONE ? 0 : learner->value[next];
      learner->value[arc] += LEARNING_RATE * (reward + DISCOUNT * future - learner->value[arc]);
      total += reward;
    }
    arc = next;
  }
  return total;
}

static Walk train(Job *job, Learner *learner, uint64_t episodes) {
  uint32_t count = learner->arcs.node_count;
  memset(learner->value, 0, learner->arcs.edge_count * sizeof(double));
  Walk best = {NEW(job, uint32_t, count), -1};
  for (uint64_t episode = 1; episode <= episodes; episode++) {
    double reward = run_episode(learner, (double)episode / (double)episodes);
    if (episode + LAST_EPISODES_KEPT > episodes && reward > best.reward) {
      memcpy(best.order, learner->walk, count * sizeof(uint32_t));
      best.reward = reward;
    }
  }
  return best;
}

uint32_t *order_sarsa(Job *job, const Program *program, const Options *options) {
  Learner learner = learner_new(job, program, options->seed);
  double episodes_left = (options->effort * USUAL_BUDGET) /
                         ((double)learner.arcs.node_count + learner.arcs.edge_count);
  double episodes = ceil(MIN(FIRST_EPISODES, episodes_left / (1 + GROWTH)));
  Walk walk = train(job, &learner, (uint64_t)episodes);
  for (bool has_converged = false; !has_converged && episodes_left >= 2 * episodes;) {
    episodes_left -= episodes;
    episodes = ceil(GROWTH * episodes);
    Walk longer = train(job, &learner, (uint64_t)episodes);
    has_converged = fabs(longer.reward - walk.reward) <= TOLERANCE * walk.reward;
    walk = longer;
  }
  return walk.order;
}
