// The solvers as a guest: short of memory, and on many threads at once.
#include "harness.h"
#include "solvers/blocks/solver.h"
#include "solvers/graph/frequency.h"
#include "solvers/objectives/objective.h"
#include "support/text.h"

#include <pthread.h>
#include <string.h>

enum { NODES = 8, THREADS = 4 };

typedef struct Request {
  PgocoGraph graph;
  const char *options;
  uint32_t order[NODES];
  bool succeeded;
} Request;

static Request random_request(Job *job, Random *random, uint32_t solver) {
  Graph branches = random_branches(job, random, NODES);
  Graph flow = flow_solve(job, &branches, 1000);
  return (Request){{flow.node_count, flow.size, flow.edge_count, flow.edges},
                   formatted(job, "solver=%s;objective=%s;budget=3000;population=4;survivors=2",
                             solver_name(solver), objective_name(random_below(random, 2)))};
}

static void order_or_leave_untouched(Job *job, void *context) {
  Request *request = context;
  PgocoError error;
  request->order[0] = NONE;
  if (pgoco_order_blocks(&request->graph, request->options, request->order, NULL, &error))
    return;
  CHECK(request->order[0] == NONE);
  job_fail(job, "%s", error.message);
}

PROPERTY(every_solver_survives_the_failure_of_any_allocation, 4) {
  for (uint32_t solver = 0; solver_name(solver); solver++) {
    Request request = random_request(job, random, solver);
    CHECK(fail_each_allocation(job, order_or_leave_untouched, &request) > 0);
  }
}

static void *order_on_thread(void *context) {
  Request *request = context;
  double frequencies[NODES];
  request->succeeded =
      pgoco_frequencies(&request->graph, frequencies, NULL) &&
      pgoco_order_blocks(&request->graph, request->options, request->order, NULL, NULL);
  return NULL;
}

// Configure with -DPGOCO_SANITIZERS=thread to have races reported.
PROPERTY(threads_that_share_a_graph_find_the_same_order, 2) {
  for (uint32_t solver = 0; solver_name(solver); solver++) {
    Request request = random_request(job, random, solver);
    Request copies[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
      copies[i] = request;
      CHECK(pthread_create(&threads[i], NULL, order_on_thread, &copies[i]) == 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
      pthread_join(threads[i], NULL);
    for (uint32_t i = 0; i < THREADS; i++)
      CHECK(copies[i].succeeded &&
            memcmp(copies[i].order, copies[0].order, sizeof request.order) == 0);
  }
}
