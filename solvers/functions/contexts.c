#include "solvers/functions/contexts.h"

// Each sweep over the functions hands contexts at least one call further down.
enum { SWEEPS = 3 };

// Caps the visits for each call of the owner: a function that it calls in a loop gains no more from
// sharing its page than one that it calls a few times.
static const double MAX_VISITS_PER_CALL = 4;

typedef struct Tally {
  double *visits; // by owner; all zero between two functions
  uint32_t *owners;
  uint32_t count;
} Tally;

static void tally_callers(const Graph *calls, const Contexts *all, uint32_t callee, Tally *tally) {
  FOR_IN_EDGES (call, calls, callee) {
    const Contexts *caller = &all[call->from];
    double per_entry = call->weight / MAX(calls->count[call->from], 1);
    for (uint32_t i = 0; i < caller->count; i++) {
      uint32_t owner = caller->owner[i];
      double visits = per_entry * caller->visits[i];
      if (owner == callee || visits == 0)
        continue;
      if (tally->visits[owner] == 0)
        tally->owners[tally->count++] = owner;
      tally->visits[owner] += visits;
    }
  }
}

// The function's own context stays first, and the others are sorted from the busiest down.
static void keep_if_busy(Contexts *contexts, uint32_t owner, double visits) {
  if (contexts->count < MAX_CONTEXTS)
    contexts->count++;
  else if (visits <= contexts->visits[MAX_CONTEXTS - 1])
    return;
  uint32_t at = contexts->count - 1;
  for (; at > 1 && contexts->visits[at - 1] < visits; at--) {
    contexts->owner[at] = contexts->owner[at - 1];
    contexts->visits[at] = contexts->visits[at - 1];
  }
  contexts->owner[at] = owner;
  contexts->visits[at] = visits;
}

Contexts *find_contexts(Job *job, const Graph *calls) {
  uint32_t count = calls->node_count;
  Contexts *all = NEW(job, Contexts, count);
  for (uint32_t function = 0; function < count; function++)
    all[function] = (Contexts){1, {function}, {MAX(calls->count[function], 1)}};
  Tally tally = {NEW(job, double, count), NEW(job, uint32_t, count)};
  for (uint32_t sweep = 0; sweep < SWEEPS; sweep++)
    for (uint32_t function = 0; function < count; function++) {
      tally_callers(calls, all, function, &tally);
      for (all[function].count = 1; tally.count > 0;) {
        uint32_t owner = tally.owners[--tally.count];
        double most = MIN(MAX_VISITS_PER_CALL * all[owner].visits[0], all[function].visits[0]);
        keep_if_busy(&all[function], owner, MIN(tally.visits[owner], most));
        tally.visits[owner] = 0;
      }
    }
  return all;
}
