#include "output.h"

#include "support/text.h"

#include <errno.h>
#include <string.h>

void print_to(Job *job, FILE *stream, const char *text) {
  if (fputs(text, stream) != EOF && fflush(stream) != EOF)
    return;
  job_set_subject(job, stream == stdout ? "standard output" : "standard error");
  job_fail(job, "cannot write it: %s", strerror(errno));
}

void warn(Job *job, const char *path, const char *message) {
  print_to(job, stderr,
           formatted(job, "pgoco: %s: %s\n", printable(job, path), printable(job, message)));
}
