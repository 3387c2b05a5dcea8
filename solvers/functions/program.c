#include "solvers/functions/program.h"

#include "support/ranking.h"

#include <math.h>
#include <string.h>

static Graph call_graph(Job *job, const Program *program) {
  uint32_t *sizes = NEW(job, uint32_t, program->functions.count);
  for (uint32_t index = 0; index < program->functions.count; index++)
    sizes[index] = program->functions.items[index].size;
  Edge *edges = NEW(job, Edge, program->sites.count);
  uint32_t edge_count = 0;
  FOR_EACH (site, program->sites)
    if (site->count > 0 && site->caller != site->callee)
      edges[edge_count++] = (Edge){site->caller, site->callee, site->count};
  return graph_build(job, (PgocoGraph){program->functions.count, sizes, edge_count, edges});
}

// A function of which only the calls are known runs from end to end as often as they say.
static void finish_function(Job *job, Program *program, uint32_t index) {
  Function *function = &program->functions.items[index];
  Graph *calls = &program->calls;
  double entries = graph_weight_in(calls, index);
  double exits = graph_weight_out(calls, index);
  calls->count[index] = MAX(function->entry_count, entries);
  if (!function->alignment)
    function->alignment = USUAL_ALIGNMENT;
  if (!function->spans.count) {
    Span whole = {function->size, MAX(calls->count[index], exits)};
    function->spans = (SpanList){COPY(job, Span, &whole, 1), 1, 1};
  }
  if (function->name && strcmp(function->name, "main") == 0)
    program->main = index;
}

void program_finish(Job *job, Program *program) {
  if (!program->functions.count)
    job_fail(job, "there is no function to order");
  FOR_EACH (function, program->functions)
    function->size = MAX(function->size, 1);
  program->calls = call_graph(job, program);
  program->calls.count = NEW(job, double, program->functions.count);
  program->main = NONE;
  for (uint32_t index = 0; index < program->functions.count; index++)
    finish_function(job, program, index);
  FOR_EACH (site, program->sites) {
    uint32_t size = program->functions.items[site->caller].size;
    site->offset = site->offset == NONE ? size / 2 : MIN(site->offset, size - 1);
  }
}

Program program_of_graph(Job *job, PgocoGraph arrays) {
  Graph graph = graph_build(job, arrays);
  Program program = {0};
  for (uint32_t node = 0; node < graph.node_count; node++)
    PUSH(job, program.functions, {.size = graph.size[node]});
  for (const Edge *edge = graph.edges; edge < graph.edges + graph.edge_count; edge++)
    PUSH(job, program.sites, {edge->from, edge->to, NONE, edge->weight});
  program_finish(job, &program);
  return program;
}

uint64_t *program_addresses(Job *job, const Program *program, const uint32_t *order) {
  uint64_t *addresses = NEW(job, uint64_t, program->functions.count);
  uint64_t end = program->origin;
  for (uint32_t at = 0; at < program->functions.count; at++) {
    const Function *function = &program->functions.items[order[at]];
    addresses[order[at]] = aligned_up(end, function->alignment);
    end = addresses[order[at]] + function->size;
  }
  return addresses;
}

uint64_t *program_present_addresses(Job *job, const Program *program) {
  uint32_t count = program->functions.count;
  uint64_t *addresses = program_addresses(job, program, identity_order(job, count));
  for (uint32_t index = 0; index < count; index++)
    if (program->functions.items[index].address)
      addresses[index] = program->functions.items[index].address;
  return addresses;
}

double mean_call_distance(const Program *program, const uint64_t *addresses) {
  double calls = 0;
  double distance = 0;
  FOR_EACH (site, program->sites) {
    if (site->caller == site->callee)
      continue;
    calls += site->count;
    distance += site->count * fabs((double)(addresses[site->caller] + site->offset) -
                                   (double)addresses[site->callee]);
  }
  return calls > 0 ? distance / calls : 0;
}
