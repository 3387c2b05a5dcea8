// Keeps LLVM's passes off the functions that must stay as they are.
#ifndef PGOCO_PHASES_IR_SHIELDS_H
#define PGOCO_PHASES_IR_SHIELDS_H

#include "plugin/subjects/unit.h"

// The shields come off when the job ends, or is released to an earlier mark.
void shield_exempt_functions(Job *job, const Unit *unit);

// Passes such as gvn-sink lengthen the lives of values, and do not know that longjmp comes back.
void shield_setjmp_callers(Job *job, LLVMModuleRef module);

#endif
