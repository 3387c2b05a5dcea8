// The public functions. Each runs one job, and copies its result out only on success.
#include <pgoco/pgoco.h>

#include "solvers/blocks/solver.h"
#include "solvers/functions/cost_model.h"
#include "solvers/functions/orderer.h"
#include "solvers/graph/frequency.h"
#include "support/ranking.h"

#include <string.h>

typedef struct Request {
  const PgocoGraph *graph;
  const char *options;
  void *output;
  PgocoScores *scores;
} Request;

static void find_frequencies(Job *job, void *context) {
  const Request *request = context;
  Graph graph = graph_build(job, *request->graph);
  memcpy(request->output, flow_solve(job, &graph, 1).count, graph.node_count * sizeof(double));
}

bool pgoco_frequencies(const PgocoGraph *graph, double *frequencies, PgocoError *error) {
  return job_run(find_frequencies, &(Request){.graph = graph, .output = frequencies}, error);
}

static void order_blocks(Job *job, void *context) {
  const Request *request = context;
  Options options = options_parse(job, FOR_LIBRARY, request->options ? request->options : "");
  Graph graph = graph_build(job, *request->graph);
  Solution solution =
      solve_blocks(job, &graph, &options, budget_for_search(&graph, &options), NULL);
  memcpy(request->output, solution.order, graph.node_count * sizeof(uint32_t));
  if (request->scores)
    *request->scores = solution.scores;
}

bool pgoco_order_blocks(const PgocoGraph *graph, const char *options, uint32_t *order,
                        PgocoScores *scores, PgocoError *error) {
  return job_run(order_blocks, &(Request){graph, options, order, scores}, error);
}

static void order_call_graph(Job *job, void *context) {
  const Request *request = context;
  Options options = options_parse(job, FOR_ORDER_LIBRARY, request->options ? request->options : "");
  Program program = program_of_graph(job, *request->graph);
  const uint32_t *order = order_functions(job, &program, &options);
  if (request->scores) {
    CostModel model = cost_model_new(job, &program);
    Cost before = cost_of_order(job, &model, identity_order(job, program.functions.count));
    Cost after = cost_of_order(job, &model, order);
    *request->scores = (PgocoScores){-cost_total(before), -cost_total(after)};
  }
  memcpy(request->output, order, program.functions.count * sizeof(uint32_t));
}

bool pgoco_order_functions(const PgocoGraph *graph, const char *options, uint32_t *order,
                           PgocoScores *scores, PgocoError *error) {
  return job_run(order_call_graph, &(Request){graph, options, order, scores}, error);
}
