// Finds what a binary has lost since it was linked. A checksum guards each record and manifest, but
// only a comparison of the two tells that a whole one is gone.
#ifndef PGOCO_TOOLS_LOSSES_H
#define PGOCO_TOOLS_LOSSES_H

#include "binary.h"

// Fails the job on a lost manifest or note, and warns of lost records.
void check_for_losses(Job *job, const Binary *binary, const char *path);

#endif
