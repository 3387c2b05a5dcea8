// Signed counters by 64-bit key. One that returns to zero gives up its room, so any number of keys
// may come and go.
#ifndef PGOCO_SUPPORT_COUNTERS_H
#define PGOCO_SUPPORT_COUNTERS_H

#include "support/job.h"

typedef struct Counters {
  struct Counter *slots;
  size_t mask;
} Counters;

// At most `most` counters may differ from zero at one time.
Counters counters_new(Job *job, size_t most);

// Returns the counter's value from before.
int64_t counters_add(Counters *counters, uint64_t key, int64_t amount);

#endif
