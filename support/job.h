// A job is one piece of work with its own memory and its own way out.
//
// All that a job allocates is freed when it ends, and `job_fail` ends it from any depth. Code that
// takes a Job therefore checks no allocation and frees nothing. The one rule: a failure unwinds
// with longjmp, so no C++ frame may lie between `job_run` and `job_fail`.
#ifndef PGOCO_SUPPORT_JOB_H
#define PGOCO_SUPPORT_JOB_H

#include <pgoco/pgoco.h>
#include <stddef.h>

typedef struct Job Job;

// Runs `work`. Returns false, with the cause in `error` if that is not null, when it failed.
bool job_run(void (*work)(Job *, void *), void *context, PgocoError *error);

// A job that is done in instalments, and keeps its memory until it is closed. `job_open` returns
// null if there is no memory.
Job *job_open(void);
bool job_resume(Job *job, void (*work)(Job *, void *), void *context, PgocoError *error);
void job_close(Job *job);

_Noreturn void job_fail(Job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

// From now on failures read "SUBJECT: cause". Null is no subject. The string is not copied.
void job_set_subject(Job *job, const char *subject);

// Zeroed memory that lives until the job ends.
void *job_allocate(Job *job, size_t count, size_t size) __attribute__((returns_nonnull));

// Calls `release(resource)` when the job ends, however it ends.
void job_defer(Job *job, void (*release)(void *), void *resource);

// `job_release` frees all that was allocated or deferred since the mark was taken.
typedef struct JobBlock *JobMark;
JobMark job_mark(const Job *job);
void job_release(Job *job, JobMark mark);

void *job_copy(Job *job, const void *items, size_t count, size_t size);
void *job_grow(Job *job, void *items, uint32_t *capacity, size_t size);

#define NEW(job, Type, count) ((Type *)job_allocate(job, count, sizeof(Type)))
#define COPY(job, Type, items, count) ((Type *)job_copy(job, items, count, sizeof(Type)))

// A growing array. Zero is the empty one.
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

#define LIST_WITH_ROOM(job, Type, room) {NEW(job, Type, room), 0, (room)}

#define PUSH(job, list, ...)                                                                       \
  do {                                                                                             \
    __typeof__(*(list).items) pushed = __VA_ARGS__;                                                \
    if ((list).count == (list).capacity)                                                           \
      (list).items = (__typeof__((list).items))job_grow(                                           \
          job, (void *)(list).items, &(list).capacity, sizeof(__typeof__(pushed)));                \
    (list).items[(list).count++] = pushed;                                                         \
  } while (0)

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH(item, list)                                                                       \
  for (__typeof__(&*(list).items) item = (list).items; item && item < (list).items + (list).count; \
       item++)
// NOLINTEND(bugprone-macro-parentheses)

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// The index that stands for no node, edge or position.
#define NONE UINT32_MAX

typedef LIST(uint32_t) IndexList;

#endif
