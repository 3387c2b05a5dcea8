// How much faster a build is than the baseline, and how sure that is.
//
// Each sample gives a ratio of times: the geometric mean over the workloads. The speed-up is the
// geometric mean of those, and its interval is Student's, on their logarithms.
#ifndef PGOCO_TOOLS_TIMING_SPEEDUP_H
#define PGOCO_TOOLS_TIMING_SPEEDUP_H

#include "timing/times.h"

// Ratios are the baseline's time over the build's.
typedef struct Speedup {
  double seconds; // of a typical run
  double ratio;
  double low, high; // the 95% interval; 0 and infinity for a single sample
  double *by_workload;

  // The interval again, but wider by the control's error if that is more than chance.
  double least, most;
} Speedup;

// One for each build.
Speedup *speedups_of(Job *job, const Times *times);

// "faster", "slower" or "no clear difference".
const char *speedup_verdict(const Speedup *speedup);

#endif
