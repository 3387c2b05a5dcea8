// Whether a binary passes `pgoco check`.
#ifndef PGOCO_TOOLS_VERDICT_H
#define PGOCO_TOOLS_VERDICT_H

#include "summary.h"

// Fails the job, with the cause and the cure, if it does not.
void require_optimised(Job *job, const Summary *summary, const Options *options);

// That cause and cure; null if it passes.
const char *failure_of(Job *job, const Summary *summary, const Options *options);

#endif
