// A module, as a step or a named pass is asked to work on it.
#ifndef PGOCO_PLUGIN_SUBJECTS_UNIT_H
#define PGOCO_PLUGIN_SUBJECTS_UNIT_H

#include "plugin/visit.h"

typedef struct Unit {
  LLVMModuleRef module;
  LLVMValueRef only; // the one function to work on, or null for all
  const char *settings;
  Options options; // of those settings; in a build, each function may have its own
  Surroundings surroundings;
} Unit;

// NOLINTBEGIN(bugprone-macro-parentheses): `function` is a name to declare
#define FOR_UNIT_FUNCTIONS(function, unit)                                                         \
  for (LLVMValueRef function = (unit)->only ? (unit)->only : LLVMGetFirstFunction((unit)->module); \
       function; function = (unit)->only ? NULL : LLVMGetNextFunction(function))
// NOLINTEND(bugprone-macro-parentheses)

// A failure here is the user's to fix, such as a misspelt option, and stops the compile.
void visit_module(Visit *visit);

// Visits each function that may be optimised. A failure only leaves one as it is.
void visit_each_function(Visit *visit);

// For a step on a module: whether it may work on this function, which ran in training.
bool step_takes(Job *job, const Unit *unit, StepId step, LLVMValueRef function);

// Runs `work` in a job, and makes its failure an error of the compile, from `speaker`.
bool run_or_stop(void (*work)(Job *, void *), void *context, LLVMModuleRef module,
                 const char *speaker);

#endif
