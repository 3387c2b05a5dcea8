// Keeps LLVM's passes off the functions that the user has exempted.
#ifndef PGOCO_PHASES_IR_SHIELDS_H
#define PGOCO_PHASES_IR_SHIELDS_H

#include "plugin/subjects/unit.h"

// The shields come off when the job ends, or is released to an earlier mark.
void shield_exempt_functions(Job *job, const Unit *unit);

#endif
