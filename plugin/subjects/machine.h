// A function of machine code, as a step sees it.
#ifndef PGOCO_PLUGIN_SUBJECTS_MACHINE_H
#define PGOCO_PLUGIN_SUBJECTS_MACHINE_H

#include "plugin/visit.h"
#include "solvers/graph/graph.h"

typedef struct Machine {
  ShimMachine *code;
  LLVMValueRef function;
  const char *settings; // of the command line
} Machine;

// Its blocks with exact counts. `sizes` may be null.
Graph machine_flow(Job *job, const ShimMachine *code, const uint32_t *sizes);

// Visits a function that may be optimised. A failure only leaves it as it is.
void visit_machine(Visit *visit);

// Visits it whether or not it may be optimised.
void visit_any_machine(Visit *visit);

#endif
