// What a build asks of a compiler, read from the compiler's arguments.
#ifndef PGOCO_TOOLS_CYCLE_REQUEST_H
#define PGOCO_TOOLS_CYCLE_REQUEST_H

#include "support/text.h"

typedef enum Goal {
  GOAL_ANSWER, // a version, preprocessed text, or the result of a probe of the build system
  GOAL_HEADER, // a precompiled one
  GOAL_OBJECTS,
  GOAL_LINK,
} Goal;

typedef struct Request {
  Goal goal;
  bool is_probe;
  const char *lone_header; // that is precompiled without -o; may be null
  StringList outputs;      // absolute paths
  bool optimises;          // it compiles some source, and not at -O0
  bool refuses_lto;
  bool is_partial_link;     // -r
  bool is_for_other_target; // than clang's own
  const char *profile_flag; // by which the build does PGO itself; may be null
} Request;

Request request_read(Job *job, StringList arguments);

// Whether the argument only tunes GCC's optimiser, and would stop clang.
bool is_gcc_tuning(const char *argument);

#endif
