#include "support/job.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SUBJECT = sizeof(PgocoError) / 2 };

typedef struct JobBlock {
  struct JobBlock *older;
  void (*release)(void *);
  void *resource;
  max_align_t payload[];
} JobBlock;

struct Job {
  JobBlock *newest;
  PgocoError *error;
  const char *subject;
  jmp_buf way_out;
};

// Apart from `job_run` because a function's own variables are not reliable after longjmp.
static __attribute__((noinline)) bool attempt(Job *job, void (*work)(Job *, void *),
                                              void *context) {
  if (setjmp(job->way_out))
    return false;
  work(job, context);
  return true;
}

bool job_run(void (*work)(Job *, void *), void *context, PgocoError *error) {
  Job job = {.error = error};
  bool succeeded = attempt(&job, work, context);
  job_release(&job, NULL);
  return succeeded;
}

Job *job_open(void) {
  return calloc(1, sizeof(Job));
}

bool job_resume(Job *job, void (*work)(Job *, void *), void *context, PgocoError *error) {
  job->error = error;
  return attempt(job, work, context);
}

void job_close(Job *job) {
  job_release(job, NULL);
  free(job);
}

void job_set_subject(Job *job, const char *subject) {
  job->subject = subject;
}

void job_fail(Job *job, const char *format, ...) {
  if (job->error) {
    char *message = job->error->message;
    int used = job->subject ? sprintf(message, "%.*s: ", LONGEST_SUBJECT, job->subject) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof job->error->message - (size_t)used, format, arguments);
    va_end(arguments);
  }
  longjmp(job->way_out, 1);
}

static JobBlock *add_block(Job *job, size_t bytes) {
  JobBlock *block = calloc(1, sizeof(JobBlock) + bytes);
  if (block) {
    block->older = job->newest;
    job->newest = block;
  }
  return block;
}

void *job_allocate(Job *job, size_t count, size_t size) {
  size_t bytes = 0;
  bool too_large = __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2;
  JobBlock *block = too_large ? NULL : add_block(job, bytes);
  if (!block)
    job_fail(job, "out of memory");
  return block->payload;
}

void job_defer(Job *job, void (*release)(void *), void *resource) {
  JobBlock *block = add_block(job, 0);
  if (!block) {
    release(resource);
    job_fail(job, "out of memory");
  }
  block->release = release;
  block->resource = resource;
}

JobMark job_mark(const Job *job) {
  return job->newest;
}

void job_release(Job *job, JobMark mark) {
  while (job->newest != mark) {
    JobBlock *block = job->newest;
    job->newest = block->older;
    if (block->release)
      block->release(block->resource);
    free(block);
  }
}

void *job_copy(Job *job, const void *items, size_t count, size_t size) {
  void *copy = job_allocate(job, count, size);
  return count ? memcpy(copy, items, count * size) : copy;
}

void *job_grow(Job *job, void *items, uint32_t *capacity, size_t size) {
  if (*capacity > UINT32_MAX / 4)
    job_fail(job, "out of memory");
  uint32_t larger = MAX(16, 2 * *capacity);
  void *grown = job_allocate(job, larger, size);
  if (*capacity)
    memcpy(grown, items, *capacity * size);
  *capacity = larger;
  return grown;
}
