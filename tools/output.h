// The standard output and error. What cannot be written to them fails the job.
#ifndef PGOCO_TOOLS_OUTPUT_H
#define PGOCO_TOOLS_OUTPUT_H

#include "support/job.h"

#include <stdio.h>

// `stream` is stdout or stderr.
void print_to(Job *job, FILE *stream, const char *text);

// One line about a file, after which the command goes on.
void warn(Job *job, const char *path, const char *message);

#endif
