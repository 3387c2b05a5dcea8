// The thesis's local search (section 5.2): from a random order, take the first swap of two
// neighbours that gains, until none does.
#include "solvers/blocks/search.h"

void solve_ls(Search *search) {
  search_randomise(search);
  search_offer(search);
  for (uint32_t at = 1; at + 1 < search->node_count && search_goes_on(search);) {
    double gain = layout_gain(&search->layout, swap_with_next(at));
    if (gain > 0) {
      layout_apply(&search->layout, swap_with_next(at), gain);
      search_offer(search);
      at = 1;
    } else {
      at++;
    }
  }
}
