#include "plugin/subjects/machine.h"

#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "solvers/graph/frequency.h"

#include <string.h>

Graph machine_flow(Job *job, const ShimMachine *code, const uint32_t *sizes) {
  MachineFacts facts = shim_machine_facts(code);
  size_t edge_count = shim_count_edges(code);
  if (edge_count > GRAPH_MAX_EDGES)
    job_fail(job, "its %zu edges are over the limit of %d", edge_count, GRAPH_MAX_EDGES);
  if (!sizes)
    sizes = NEW(job, uint32_t, facts.block_count);
  Edge *edges = NEW(job, Edge, edge_count);
  shim_read_edges(code, edges);
  Graph branches =
      graph_build(job, (PgocoGraph){facts.block_count, sizes, (uint32_t)edge_count, edges});
  return flow_solve(job, &branches, assumed_entry_count(facts.function));
}

bool has_exotic_frame(MachineFacts facts) {
  const char *key = string_attribute(facts.function, "sign-return-address-key");
  return (key && strcmp(key, "a_key") != 0) ||
         has_string_attribute(facts.function, "branch-protection-pauth-lr") ||
         has_attribute(facts.function, "sanitize_memtag") ||
         (facts.realigns_stack && facts.has_variable_frame && facts.has_inline_asm);
}

static void run_on_any(Job *job, void *context) {
  Visit *visit = context;
  run_steps(job, visit, &(Machine){visit->machine, visit->function, visit->settings});
}

static void run_if_admitted(Job *job, void *visit) {
  if (admit_function(job, visit))
    run_on_any(job, visit);
}

void visit_machine(Visit *visit) {
  job_run(run_if_admitted, visit, NULL);
  report_steps(visit);
}

void visit_any_machine(Visit *visit) {
  job_run(run_on_any, visit, NULL);
}
