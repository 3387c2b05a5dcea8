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

// Where blocks with and without a frame meet, and where a section opens, LLVM restates the
// prologue's unwind rules. It leaves out AArch64's second signing key, signing by address and
// tagged stacks, and the expressions for an x86 frame whose base pointer inline assembly may take.
bool has_exotic_frame(MachineFacts facts);

// Visits a function that may be optimised. A failure only leaves it as it is.
void visit_machine(Visit *visit);

// Visits it whether or not it may be optimised.
void visit_any_machine(Visit *visit);

#endif
