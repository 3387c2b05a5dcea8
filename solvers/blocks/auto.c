// The default solver: greedy chains, then iterated local search. Each iteration makes a random move
// near a hot block to leave the local optimum, descends again, and keeps the result unless it is
// worse. When these perturbations stop paying, the search starts afresh from a random order.
#include "solvers/blocks/chains.h"
#include "solvers/blocks/descent.h"
#include "support/ranking.h"

#include <string.h>

enum {
  LONGEST_RUN = 32,      // a perturbation exchanges two runs of up to this many nodes
  PATIENCE_PER_NODE = 3, // perturbations without a gain before starting afresh
  MAX_IDLE_STARTS_PER_NODE = 8,
  HUGE_NODE_COUNT = 8192,
  NODES_PER_PERTURBATION = 16, // on a huge graph, a sparser search gains nothing
};

// Squaring a fraction draws low values more often, and still reaches every value.
static uint32_t mostly_low(Random *random, uint32_t bound) {
  double fraction = random_fraction(random);
  return (uint32_t)(fraction * fraction * bound);
}

static void perturb(Descent *descent, const uint32_t *hottest) {
  Search *search = descent->search;
  Layout *layout = &search->layout;
  Random *random = &search->random;
  uint32_t count = search->node_count;
  uint32_t centre = layout->position[hottest[mostly_low(random, count)]];
  centre = MIN(MAX(centre + random_below(random, 2), 2), count - 1);
  Move move = {centre - 1 - mostly_low(random, MIN(centre - 1, LONGEST_RUN)), centre,
               centre + 1 + mostly_low(random, MIN(count - centre, LONGEST_RUN))};
  if (layout->objective->is_linear_arrangement && random_below(random, 2)) {
    layout_reverse(layout, move.begin, move.end);
    descent_wake_gap(descent, move.begin);
    descent_wake_gap(descent, move.end);
  } else {
    descent_apply(descent, move, layout_gain(layout, move));
  }
}

static void perturb_until_idle(Descent *descent, const uint32_t *hottest, uint32_t *kept) {
  Search *search = descent->search;
  Layout *layout = &search->layout;
  size_t bytes = search->node_count * sizeof *kept;
  memcpy(kept, layout->order, bytes);
  double kept_score = layout->score;
  for (uint32_t idle = 0; idle < PATIENCE_PER_NODE * search->node_count && search_goes_on(search);
       idle++) {
    perturb(descent, hottest);
    descend(descent);
    if (layout->score < kept_score) {
      layout_set(layout, kept);
      continue;
    }
    if (layout->score > kept_score)
      idle = 0;
    search_offer(search);
    memcpy(kept, layout->order, bytes);
    kept_score = layout->score;
  }
}

// Undoing a perturbation costs a pass over the whole graph.
static bool affords_perturbing(const Search *search) {
  uint64_t tries = search->budget / (search->node_count + search->layout.graph->edge_count);
  return search->node_count < HUGE_NODE_COUNT ||
         tries * NODES_PER_PERTURBATION >= search->node_count;
}

void solve_auto(Search *search) {
  Job *job = search->job;
  uint32_t count = search->node_count;
  search_offer(search);
  layout_set(&search->layout, merge_chains(job, &search->layout));
  search_offer(search);
  layout_set(&search->layout, search->best);

  const uint32_t *hottest = rank_by(job, graph_heat(job, search->layout.graph), count);
  uint32_t *kept = NEW(job, uint32_t, count);
  Descent descent = descent_new(search);
  for (uint32_t idle = 0; idle < MAX_IDLE_STARTS_PER_NODE * count && search_goes_on(search);
       idle++) {
    double before = search->best_score;
    descent_wake_all(&descent);
    descend(&descent);
    search_offer(search);
    if (!affords_perturbing(search))
      return;
    perturb_until_idle(&descent, hottest, kept);
    if (search->best_score > before)
      idle = 0;
    search_randomise(search);
  }
}
