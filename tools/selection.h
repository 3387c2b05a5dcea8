// Which of a file's functions a command works on.
#ifndef PGOCO_TOOLS_SELECTION_H
#define PGOCO_TOOLS_SELECTION_H

#include "formats/instances.h"
#include "options/options.h"

// Size times count, over all blocks: for IR, the instructions that it ran. Zero without a profile.
double instance_heat(Job *job, const Instance *instance);

// The hottest first.
InstanceList hottest_instances(Job *job, InstanceList instances, uint64_t most);

// What --function and --top leave. Fails if there is no such function.
InstanceList select_instances(Job *job, InstanceList instances, const Options *options);

#endif
