// The layout of a function's machine blocks, as a plan that steps add to.
#ifndef PGOCO_PLUGIN_SUBJECTS_LAYOUT_H
#define PGOCO_PLUGIN_SUBJECTS_LAYOUT_H

#include "plugin/visit.h"
#include "solvers/machine/plan.h"

// Says in a remark, and in the function's ledger, what became of it.
void visit_layout(Visit *visit);

// Needs allocated registers.
MachineCode read_machine_code(Job *job, const ShimMachine *machine);

// A failure to write is an error of the compile.
void dump_instance(LLVMValueRef function, const Plan *plan, const char *directory);

bool needs_group_if_split(LLVMValueRef function);

#endif
