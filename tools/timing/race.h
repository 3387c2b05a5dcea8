// Times builds against each other, in shuffled turns.
#ifndef PGOCO_TOOLS_TIMING_RACE_H
#define PGOCO_TOOLS_TIMING_RACE_H

#include "support/text.h"
#include "timing/run.h"
#include "timing/times.h"

typedef struct Race {
  const Options *options;
  StringList binaries; // `options->links` of each build
  LIST(Workload) workloads;
} Race;

// Fails the job if a run fails, or prints something else than the baseline.
Times race_run(Job *job, const Race *race);

#endif
