// The thesis's simulated annealing (section 5.3): from a random order, swap two random neighbours,
// and keep a loss with the chance exp(gain / temperature).
#include "solvers/blocks/search.h"

#include <math.h>

// exp() of less than this is below every value of `random_fraction`.
static const double HOPELESS = -40;

static bool accepts(Search *search, double gain, double temperature) {
  return gain >= 0 || (gain > HOPELESS * temperature &&
                       random_fraction(&search->random) < exp(gain / temperature));
}

void solve_sa(Search *search) {
  const Options *options = search->options;
  search_randomise(search);
  search_offer(search);
  double temperature = options->temperature;
  for (uint64_t step = 1; search_goes_on(search); step++) {
    Move move = swap_with_next(1 + random_below(&search->random, search->node_count - 2));
    double gain = layout_gain(&search->layout, move);
    if (accepts(search, gain, temperature)) {
      layout_apply(&search->layout, move, gain);
      search_offer(search);
    }
    // Subnormal numbers are slow, and no gain is that small.
    if (step % options->equilibrium == 0)
      temperature = isnormal(temperature) ? temperature * options->cooling : 0;
  }
}
