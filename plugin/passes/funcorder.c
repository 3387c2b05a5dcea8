// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-funcorder<solver=sarsa;output=order.txt>'
//
// Orders the functions of one module that ran. They move to the front of the module, and their
// names go to a file for lld's --symbol-ordering-file. A whole program is the job of `pgoco order`.
#include "formats/call_text.h"
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/passes/passes.h"
#include "plugin/subjects/call_graph.h"
#include "solvers/functions/orderer.h"
#include "support/file.h"

#include <string.h>

// A private function has no symbol, and the code of an available_externally one lies elsewhere.
static bool has_own_symbol(Job *job, LLVMValueRef function) {
  LLVMLinkage linkage = LLVMGetLinkage(function);
  return linkage != LLVMPrivateLinkage && linkage != LLVMAvailableExternallyLinkage &&
         fits_ordering_file(symbol_name(job, function));
}

// `members` receives the index in the module of each of the program's functions.
static Program program_of_module(Job *job, const ModuleCalls *calls, IndexList *members) {
  Program program = {0};
  for (uint32_t index = 0; index < calls->functions.count; index++) {
    LLVMValueRef function = calls->functions.items[index];
    if (!calls->is_counted[index] || !has_own_symbol(job, function))
      continue;
    PUSH(job, *members, index);
    PUSH(job, program.functions,
         {symbol_name(job, function), BYTES_PER_INSTRUCTION * calls->graph.size[index],
          .entry_count = entry_count(function)});
  }
  if (!members->count)
    job_fail(job, "no function of the module has a profile that says it ran; compile it with "
                  "-fprofile-use=FILE");
  Graph graph = graph_subset(job, &calls->graph, members->items, members->count);
  for (const Edge *edge = graph.edges; edge < graph.edges + graph.edge_count; edge++)
    PUSH(job, program.sites, {edge->from, edge->to, NONE, edge->weight});
  program_finish(job, &program);
  return program;
}

bool order_module_functions(Job *job, const Unit *unit) {
  ModuleCalls calls = module_calls(job, unit->module, NULL, NULL);
  IndexList members = {0};
  Program program = program_of_module(job, &calls, &members);
  const uint32_t *order = order_functions(job, &program, &unit->options);
  if (*unit->options.output) {
    const char *text = ordering_file(job, &program, order);
    file_write(job, unit->options.output, text, strlen(text));
  }
  for (uint32_t at = members.count; at-- > 0;)
    shim_move_to_front(calls.functions.items[members.items[order[at]]]);
  return true;
}
