// One timed run of one binary on one workload.
#ifndef PGOCO_TOOLS_TIMING_RUN_H
#define PGOCO_TOOLS_TIMING_RUN_H

#include "options/options.h"

#define PLACEHOLDER "{}"

// Shell commands, in which PLACEHOLDER stands for the binary.
typedef struct Workload {
  const char *run;
  const char *prepare; // goes before it, untimed; may be null
  const char *client;  // goes beside it, untimed; may be null
} Workload;

typedef struct Run {
  double seconds;
  uint64_t output; // a hash of what the client printed, or else the run
} Run;

// If a command fails, this shows its errors and fails the job.
Run run_once(Job *job, const Workload *workload, const char *binary, const Options *options);

#endif
