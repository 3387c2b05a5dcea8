// Files that take what a command prints. Each is closed when the job ends.
#ifndef PGOCO_TOOLS_CAPTURE_H
#define PGOCO_TOOLS_CAPTURE_H

#include "support/file.h"

typedef struct Capture {
  int descriptor;
  const char *path;
} Capture;

// Empties the file.
Capture capture_in_file(Job *job, const char *path);

Capture capture_in_memory(Job *job);

// Copies its last lines to the standard error.
void capture_show_end(Job *job, Capture capture);

#endif
