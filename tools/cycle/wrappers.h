// Scripts that go by the usual names of compilers and archivers, and run LLVM's.
//
// A build finds them on the PATH and never sees their flags, so it cannot record those for others.
#ifndef PGOCO_TOOLS_CYCLE_WRAPPERS_H
#define PGOCO_TOOLS_CYCLE_WRAPPERS_H

#include "cycle/compiler.h"
#include "cycle/toolchain.h"

// `user_flags` follow the build's own arguments, also in its probes.
void wrappers_write(Job *job, const char *folder, const Toolchain *tools, const Compiler *compiler,
                    StringList user_flags);

// Sets the environment of every command that is started from now on.
void wrappers_enter(Job *job, const char *folder, const Toolchain *tools);

#endif
