#ifndef PGOCO_TOOLS_DEMANGLE_H
#define PGOCO_TOOLS_DEMANGLE_H

#include "support/job.h"

// The name as its source has it, if the symbol is mangled as C++ is. ThinLTO's suffix goes too.
const char *demangled(Job *job, const char *symbol);

#endif
