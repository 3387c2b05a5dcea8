#include "solvers/blocks/search.h"

#include <string.h>

enum { WORK_BETWEEN_REPORTS = 1 << 16 };

static void report(Search *search) {
  search->next_report = search->layout.work + WORK_BETWEEN_REPORTS;
  Progress progress = {search->layout.evaluations, search->best_score};
  if (search->observer && !search->observer->report(search->observer->context, progress))
    search->budget = 0;
}

bool search_goes_on(Search *search) {
  if (search->layout.work >= search->next_report)
    report(search);
  return search->layout.work < search->budget;
}

void search_offer(Search *search) {
  if (search->layout.score <= search->best_score)
    return;
  search->best_score = search->layout.score;
  memcpy(search->best, search->layout.order, search->node_count * sizeof *search->best);
  search->layout.work += search->node_count / 16;
  report(search);
}

void search_randomise(Search *search) {
  JobMark scratch = job_mark(search->job);
  uint32_t *order = COPY(search->job, uint32_t, search->layout.order, search->node_count);
  random_shuffle(&search->random, order + 1, search->node_count - 1);
  layout_set(&search->layout, order);
  job_release(search->job, scratch);
}
