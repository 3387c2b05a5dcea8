// The folder in which `pgoco build` works.
//
// It lies outside the project, so that no clean command can remove it. A project has the same one
// in every run, and it stays afterwards, since CMake remembers where its compilers are.
#ifndef PGOCO_TOOLS_CYCLE_WORKSPACE_H
#define PGOCO_TOOLS_CYCLE_WORKSPACE_H

#include "support/job.h"

// Absolute paths.
typedef struct Workspace {
  const char *folder;
  const char *wrappers; // a folder, which comes first on the PATH
  const char *counts;   // a folder, to which instrumented programs write
  const char *journal;
  const char *profile;
} Workspace;

// `chosen` is empty for the default. The job has the folder to itself until it ends.
Workspace workspace_open(Job *job, const char *chosen);

const char *workspace_file(Job *job, const Workspace *workspace, const char *name);

bool workspace_has_counts(Job *job, const Workspace *workspace);
void workspace_drop_counts(Job *job, const Workspace *workspace);

#endif
