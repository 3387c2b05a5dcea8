// Finds pgoco's own files, and the programs of the LLVM release that the plugin was built for.
#ifndef PGOCO_TOOLS_CYCLE_TOOLCHAIN_H
#define PGOCO_TOOLS_CYCLE_TOOLCHAIN_H

#include "support/job.h"

// Absolute paths.
typedef struct Toolchain {
  const char *pgoco, *config;
  const char *clang, *lld, *profdata, *ar, *ranlib, *nm;
  const char *suffix; // of the name by which the user calls this clang: "-22" or nothing
} Toolchain;

// Fails the job with what to install.
Toolchain toolchain_find(Job *job);

#endif
