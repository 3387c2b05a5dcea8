#include "plugin/subjects/unit.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/settings.h"

#include <stdio.h>

bool run_or_stop(void (*work)(Job *, void *), void *context, LLVMModuleRef module,
                 const char *speaker) {
  PgocoError error;
  if (job_run(work, context, &error))
    return true;
  char message[sizeof error.message + 32];
  snprintf(message, sizeof message, "%s: %s", speaker, error.message);
  shim_error(module, message);
  return false;
}

bool step_takes(Job *job, const Unit *unit, StepId step, LLVMValueRef function) {
  if (entry_count(function) <= 0)
    return false;
  Options options = function_options(job, function, unit->settings);
  return options.enable && !exemption(job, function, &options) &&
         step_suits(step, function, &options);
}

static void run_on_module(Job *job, void *context) {
  Visit *visit = context;
  visit->options = options_parse(job, FOR_BUILD, visit->settings);
  run_steps(job, visit,
            &(Unit){visit->module, NULL, visit->settings, visit->options, visit->surroundings});
}

void visit_module(Visit *visit) {
  run_or_stop(run_on_module, visit, visit->module, "pgoco");
}

static void run_on_function(Job *job, void *context) {
  Visit *visit = context;
  if (admit_function(job, visit))
    run_steps(job, visit, visit->function);
}

void visit_each_function(Visit *visit) {
  FOR_FUNCTIONS (function, visit->module) {
    if (LLVMIsDeclaration(function))
      continue;
    Visit one = {visit->hook, visit->settings, visit->module, function};
    job_run(run_on_function, &one, NULL);
    report_steps(&one);
    visit->changed |= one.changed;
  }
}
