// TEST(name) { ... } defines a test, which gets `job` and a seeded `random`. PROPERTY(name, n) runs
// its body n times, each with another seed.
#ifndef PGOCO_TEST_UNIT_HARNESS_H
#define PGOCO_TEST_UNIT_HARNESS_H

#include "solvers/graph/graph.h"
#include "support/random.h"

typedef struct Test {
  const char *name;
  void (*run)(Job *job, Random *random);
  uint32_t repeats;
  struct Test *next;
} Test;

void register_test(Test *test);

#define PROPERTY(name, repeats)                                                                    \
  static void name(Job *job, Random *random);                                                      \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    static Test test = {#name, name, repeats};                                                     \
    register_test(&test);                                                                          \
  }                                                                                                \
  static void name(Job *job, __attribute__((unused)) Random *random)

#define TEST(name) PROPERTY(name, 1)

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : job_fail(job, "%s:%d: %s", __FILE__, __LINE__, #condition))

// Equal within a billionth of `scale`.
bool is_close(double a, double b, double scale);

// Runs `work` with its first allocation failing, then its second, and so on until it succeeds.
// Returns how many times it failed, each of which must be for lack of memory.
uint32_t fail_each_allocation(Job *job, void (*work)(Job *, void *), void *context);

// Whether `work` fails with a message that contains `text`.
bool fails_with(void (*work)(Job *, void *), void *context, const char *text);

// Branch weights on a graph with loops, irreducible ones too, indirect edges, edges of weight zero
// and empty blocks. The last node is an exit, and every node can reach it.
Graph random_branches(Job *job, Random *random, uint32_t node_count);

#endif
