// One timed run of a block solver on a stored instance.
#ifndef PGOCO_TOOLS_TRIAL_H
#define PGOCO_TOOLS_TRIAL_H

#include "command.h"
#include "formats/instances.h"
#include "solvers/blocks/solver.h"

typedef struct Sample {
  double seconds, evaluations, best_score;
} Sample;

typedef struct Trial {
  Solution solution;
  double seconds;     // of processor time
  LIST(Sample) trace; // a few percent of evaluations apart
} Trial;

// The user's options, with the objective that suits the instance unless they chose one.
Options options_for(const Call *call, const Instance *instance);

// Run number `run` adds that to the seed. A terminal shows its progress.
Trial run_trial(Job *job, const Instance *instance, Options options, uint32_t run);

#endif
