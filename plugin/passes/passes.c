#include "plugin/passes/passes.h"

#include <string.h>

struct NamedPass {
  const char *name;
  Scope scope;
  bool fits_function_pipeline;
  bool (*run)(Job *job, const Unit *unit);
};

static const NamedPass NAMED_PASSES[] = {
    {"pgo-co-bbreorder", FOR_BBREORDER, true, reorder_ir_blocks},
    {"pgo-co-funcorder", FOR_FUNCORDER, false, order_module_functions},
    {"pgo-co-phases", FOR_PHASES, false, order_module_phases},
    {"pgo-co-predict", FOR_PREDICT, false, run_predict_pass},
};

typedef struct PassRun {
  const NamedPass *pass;
  Unit unit;
  bool changed;
} PassRun;

const NamedPass *named_pass(const char *name, bool in_function_pipeline) {
  for (const NamedPass *pass = NAMED_PASSES; pass < NAMED_PASSES + COUNT_OF(NAMED_PASSES); pass++)
    if (strcmp(pass->name, name) == 0 && (pass->fits_function_pipeline || !in_function_pipeline))
      return pass;
  return NULL;
}

static void run_pass(Job *job, void *context) {
  PassRun *run = context;
  run->unit.options = options_parse(job, run->pass->scope, run->unit.settings);
  run->changed = run->pass->run(job, &run->unit);
}

// A pass that fails may have changed the module first.
bool run_named_pass(const NamedPass *pass, LLVMModuleRef module, LLVMValueRef only,
                    const char *settings) {
  PassRun run = {pass, {module, only, settings}};
  return !run_or_stop(run_pass, &run, module, pass->name) || run.changed;
}
