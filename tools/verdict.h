// Whether a binary passes `pgoco check`.
#ifndef PGOCO_TOOLS_VERDICT_H
#define PGOCO_TOOLS_VERDICT_H

#include "binary.h"
#include "options/options.h"

// Fails the job, with the cause and the cure, if it does not.
void require_optimised(Job *job, const Binary *binary, const Options *options);

#endif
