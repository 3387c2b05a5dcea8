// Runs the commands of `pgoco build`, and shows how far each has come.
#ifndef PGOCO_TOOLS_CYCLE_STAGE_H
#define PGOCO_TOOLS_CYCLE_STAGE_H

#include "capture.h"
#include "process.h"

typedef struct Stage {
  const char *title; // null to show no progress
  const char *command;
  const char *log;
  bool is_verbose; // its output goes to the standard error, and not to the log

  Capture output;
  Process *process;
} Stage;

// Returns whether the command succeeded.
bool stage_run(Job *job, Stage *stage);

// Shows the end of the stage's output, and fails the job.
_Noreturn void stage_fail(Job *job, const Stage *stage, const char *cause, const char *cure);

// The same, for a command that failed. `subject` is such as "the build".
_Noreturn void stage_blame(Job *job, const Stage *stage, const char *subject, const char *cure);

// Runs it, and blames it if it fails.
void stage_require(Job *job, Stage *stage, const char *subject, const char *cure);

#endif
