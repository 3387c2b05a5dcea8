// Runs the rows of steps.def. A visit is one call of a hook, on one module or function.
#ifndef PGOCO_PLUGIN_VISIT_H
#define PGOCO_PLUGIN_VISIT_H

#include "options/steps.h"
#include "plugin/hooks.h"

typedef struct Visit {
  Hook hook;
  const char *settings; // of the command line
  LLVMModuleRef module;
  LLVMValueRef function; // null on a module
  ShimMachine *machine;  // null on IR
  Surroundings surroundings;

  Options options; // of the function, or else of the command line
  uint32_t changes[STEP_COUNT];
  bool changed;
} Visit;

// Reads the options of the visit's function. False if they turn the plugin off. Fails the job, with
// the reason, if the function is to be left alone.
bool admit_function(Job *job, Visit *visit);

// Runs the hook's rows on `subject`, whose type hooks.def names. On a function, it leaves out the
// steps that are off or unfit. A step on a module picks its functions itself, by `step_suits`.
void run_steps(Job *job, Visit *visit, void *subject);

// `kind` is one of those that a step may avoid, such as IF_SETJMP.
bool is_of_kind(LLVMValueRef function, unsigned kind);

bool step_suits(StepId step, LLVMValueRef function, const Options *options);

// Gives a remark for a step's changes, if there are any, and enters them in the function's ledger.
void report_step(StepId step, LLVMValueRef function, uint32_t changes);
void report_steps(const Visit *visit);

// A missed remark from one step.
void remark_left_out(StepId step, LLVMValueRef function, const char *reason);

// One of ON_X86_64, ON_AARCH64 and ON_OTHERS.
Targets target_of_module(LLVMModuleRef module);

#endif
