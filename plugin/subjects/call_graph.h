// The call graph of one module, with counts from exact block frequencies.
#ifndef PGOCO_PLUGIN_SUBJECTS_CALL_GRAPH_H
#define PGOCO_PLUGIN_SUBJECTS_CALL_GRAPH_H

#include "solvers/graph/graph.h"
#include "support/map.h"

#include <llvm-c/Types.h>

typedef struct ModuleCalls {
  LIST(LLVMValueRef) functions; // declarations too, in the module's order
  Map function_index;
  bool *is_counted; // whether the graph holds the calls that this function makes
  Graph graph;      // sizes count the instructions of the counted functions
} ModuleCalls;

// Fails its job to keep a function's calls out of the graph.
typedef void CallerCheck(Job *job, LLVMValueRef function, const char *settings);

// Counts the calls of each function that ran and that passes `check`, which may be null.
ModuleCalls module_calls(Job *job, LLVMModuleRef module, CallerCheck *check, const char *settings);

// NONE for anything but a function of the module.
static inline uint32_t function_index(const ModuleCalls *calls, LLVMValueRef function) {
  return map_get(&calls->function_index, (uintptr_t)function);
}

#endif
