// How long several builds took on the same workloads.
#ifndef PGOCO_TOOLS_TIMING_TIMES_H
#define PGOCO_TOOLS_TIMING_TIMES_H

#include "support/file.h"

typedef struct TimedBuild {
  const char *name;
  bool is_control; // the first build again, which shows the noise
  double *seconds; // a row of workloads for each sample
} TimedBuild;

// Samples are independent of each other. Within one, the builds ran at about the same time.
typedef struct Times {
  LIST(TimedBuild) builds; // the first is the baseline
  uint32_t sample_count, workload_count;
} Times;

// Reads what `pgoco compare --json` wrote, of which only "builds" and their "seconds" are needed.
Times times_read(Job *job, const File *file);

// The members of a build's JSON object that `times_read` reads.
const char *times_members(Job *job, const Times *times, const TimedBuild *build);

#endif
