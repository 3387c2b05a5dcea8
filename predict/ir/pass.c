// clang -O2 -fpass-plugin=libpgoco.so -mllvm -pgoco-predict=true
// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-predict<model=wu-larus>'
//
// Gives estimated weights to the branches that have none. A build does so in two stages: for the
// inliner, and again on the final IR for the code generator. `pgo-co-predict` is the second. By
// default only interpreters get weights, at the second stage.
#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "plugin/passes/passes.h"
#include "plugin/steps/steps.h"
#include "predict/ir/inlining.h"
#include "predict/ir/interpreters.h"
#include "predict/ir/own_model.h"
#include "support/text.h"

#include <string.h>

typedef struct Stage {
  StepId step;
  bool (*is_wanted)(LLVMValueRef function, const Options *options);
  uint32_t (*run)(Job *job, const Survey *survey, const Predictor *predictor);
} Stage;

typedef struct Prediction {
  Stage stage;
  LLVMValueRef function;
  Callees callees;
  Predictor predictor;
  uint32_t changes;
} Prediction;

static bool has_open_branch(LLVMValueRef function) {
  FOR_BLOCKS (block, function)
    if (is_open(LLVMGetBasicBlockTerminator(block)))
      return true;
  return false;
}

static uint32_t weigh_open_branches(Job *job, const Survey *survey, const Predictor *predictor) {
  uint32_t weighed = 0;
  for (uint32_t block = 0; block < survey->graph.node_count; block++) {
    const double *weights = estimate_weights(job, survey, block, predictor);
    if (weights) {
      set_branch_weights(job, LLVMGetBasicBlockTerminator(survey->ir.blocks[block]), weights);
      weighed++;
    }
  }
  mark_estimated(survey->ir.function);
  shim_remark(survey->ir.function, REMARK_DONE, "Predicted",
              formatted(job, "predicted %u branch%s", weighed, weighed == 1 ? "" : "es"));
  return weighed;
}

static void predict_function(Job *job, void *context) {
  Prediction *task = context;
  Survey survey = survey_function(job, task->function, &task->callees);
  uint32_t changes = task->stage.run(job, &survey, &task->predictor);
  report_step(task->stage.step, task->function, changes);
  task->changes += changes;
}

static bool same_predictor(const Options *a, const Options *b) {
  return a->model == b->model && strcmp(a->model_file, b->model_file) == 0;
}

static Predictor load(Job *job, LLVMModuleRef module, const Options *options) {
  if (!*options->model_file)
    return predictor_load(job, options->model, NULL);
  Model model = own_model(job, module, options->model_file);
  return predictor_load(job, options->model, &model);
}

// A bad model is an error of the compile. Any other failure only leaves one function as it is.
static uint32_t predict_module(Job *job, const Unit *unit, const char *settings, Stage stage) {
  Prediction task = {stage};
  Options loaded = {0};
  FOR_FUNCTIONS (function, unit->module) {
    if (LLVMIsDeclaration(function))
      continue;
    Options options = settings ? function_options(job, function, settings) : unit->options;
    if (!step_suits(stage.step, function, &options) || exemption(job, function, &options) ||
        !stage.is_wanted(function, &options))
      continue;
    if (!task.function)
      task.callees = survey_callees(job, unit->module);
    if (!task.function || !same_predictor(&options, &loaded))
      task.predictor = load(job, unit->module, &options);
    loaded = options;
    task.function = function;
    PgocoError reason;
    if (!job_run(predict_function, &task, &reason)) {
      remark_left_alone(function, &reason);
      task.changes++; // it may have weighed some branches first
    }
  }
  return task.changes;
}

static bool wants_advice(LLVMValueRef function, const Options *options) {
  return options->predict_inlining && has_inlining_choices(function) && has_open_branch(function);
}

// Where there is a profile, the inliner goes by that alone.
uint32_t predict_for_inliner(Job *job, Unit *unit) {
  if (!unit->options.predict || has_profile(unit->module))
    return 0;
  return predict_module(job, unit, unit->settings,
                        (Stage){STEP_INLINING_ADVICE, wants_advice, advise_inliner});
}

static bool wants_weights(LLVMValueRef function, const Options *options) {
  (void)options;
  return has_open_branch(function);
}

static const Stage LAST_STAGE = {STEP_BRANCH_WEIGHTS, wants_weights, weigh_open_branches};

uint32_t predict_branches(Job *job, Unit *unit) {
  return predict_module(job, unit, unit->settings, LAST_STAGE);
}

static bool is_interpreter(LLVMValueRef function, const Options *options) {
  (void)options;
  return entry_count(function) < 0 && looks_like_interpreter(function);
}

static uint32_t weigh_interpreter(Job *job, const Survey *survey, const Predictor *predictor) {
  weigh_open_branches(job, survey, predictor);
  estimate_interpreter_heat(job, survey->ir.function);
  return 1;
}

uint32_t predict_interpreters(Job *job, Unit *unit) {
  return predict_module(job, unit, unit->settings,
                        (Stage){STEP_INTERPRETER_WEIGHTS, is_interpreter, weigh_interpreter});
}

bool run_predict_pass(Job *job, const Unit *unit) {
  if (*unit->options.samples) {
    write_branch_samples(job, unit->module, unit->options.samples);
    return false;
  }
  Unit asked = *unit;
  asked.options.predict = true;
  predict_module(job, &asked, NULL, LAST_STAGE);
  return true;
}
