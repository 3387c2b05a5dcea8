// How much of a program had the plugin.
#ifndef PGOCO_TOOLS_COVERAGE_H
#define PGOCO_TOOLS_COVERAGE_H

#include "binary.h"

typedef struct Coverage {
  double percent;
  const char *measure; // what it is a share of; null if the binary does not tell
} Coverage;

Coverage coverage_of(Job *job, const Binary *binary);

// The functions that no manifest lists, each address once.
SymbolList symbols_without_plugin(Job *job, const Binary *binary);

// More than the functions of the start files that have a size.
enum { START_FILE_BYTES = 128 };

#endif
