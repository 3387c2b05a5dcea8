// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-phases<policy=search;pick=best>'
// clang -Oz -fpass-plugin=libpgoco.so -mllvm -pgoco-phases=size
//
// Shrinks a module by running LLVM's passes in an order that phases/ordering.c chooses.
#include "phases/ir/careful_passes.h"
#include "phases/ir/function_features.h"
#include "phases/ir/shields.h"
#include "phases/ordering.h"
#include "phases/predictors.h"
#include "plugin/ir/module.h"
#include "plugin/passes/passes.h"
#include "plugin/steps/steps.h"
#include "support/map.h"
#include "support/text.h"

#include <inttypes.h>
#include <llvm-c/DebugInfo.h>
#include <stdio.h>

static void dispose_module(void *module) {
  LLVMDisposeModule(module);
}

static void dispose_target(void *target) {
  LLVMDisposeTargetMachine(target);
}

// Each function names its own processor and features.
static LLVMTargetMachineRef target_of(Job *job, LLVMModuleRef module) {
  const char *triple = LLVMGetTarget(module);
  LLVMTargetRef kind = NULL;
  if (LLVMGetTargetFromTriple(triple, &kind, NULL))
    return NULL;
  LLVMTargetMachineRef target = LLVMCreateTargetMachine(
      kind, triple, "", "", LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
  job_defer(job, dispose_target, target);
  return target;
}

static Code clone_of(Job *job, const Code *code) {
  Code clone = {LLVMCloneModule(code->module), code->target};
  job_defer(job, dispose_module, clone.module);
  return clone;
}

static uint64_t size_of(LLVMModuleRef module) {
  uint64_t size = 0;
  FOR_FUNCTIONS (function, module)
    FOR_BLOCKS (block, function)
      FOR_INSTRUCTIONS (instruction, block)
        size++;
  return size;
}

static uint64_t apply(Job *job, void *code, MoveId move) {
  run_carefully(job, code, move);
  return size_of(((const Code *)code)->module);
}

static uint64_t try_out(Job *job, void *code, MoveList moves) {
  JobMark mark = job_mark(job);
  Code clone = clone_of(job, code);
  FOR_EACH (move, moves)
    run_carefully(job, &clone, *move);
  uint64_t size = size_of(clone.module);
  job_release(job, mark);
  return size;
}

// Plain `opt` is to repeat the search's winner, so mergefunc is out where it would merge too much.
static uint64_t try_out_for_replay(Job *job, void *code, MoveList moves) {
  if (moves.items[0] != MERGEFUNC)
    return try_out(job, code, moves);
  JobMark mark = job_mark(job);
  Code stock = clone_of(job, code);
  run_stock(job, &stock, MERGEFUNC);
  bool is_sound = size_of(stock.module) == try_out(job, code, (MoveList){moves.items, 1});
  job_release(job, mark);
  return is_sound ? try_out(job, code, moves) : UINT64_MAX;
}

static unsigned function_traits(LLVMValueRef function, const uint32_t *count) {
  return (count[CLASS_ALLOCA] ? HAS_STACK_SLOTS : 0) | (count[FEATURE_JOINS] ? HAS_JOINS : 0) |
         (count[FEATURE_BLOCKS] > 1 ? HAS_BRANCHES : 0) |
         (count[FEATURE_STORES_AFTER_STORES] ? HAS_RUNS_OF_STORES : 0) |
         (count[FEATURE_MEDIUM_BLOCKS] + count[FEATURE_LARGE_BLOCKS] ? HAS_LONG_BLOCKS : 0) |
         (has_attribute(function, "presplitcoroutine") ? HAS_UNSPLIT_COROUTINES : 0);
}

static unsigned traits_of(Job *job, void *context) {
  JobMark mark = job_mark(job);
  unsigned traits = 0;
  Map seen = {0};
  FOR_FUNCTIONS (function, ((const Code *)context)->module) {
    if (LLVMIsDeclaration(function))
      continue;
    FunctionFeatures features = function_features(function);
    uint32_t fresh = seen.count;
    traits |= function_traits(function, features.of);
    if (map_intern(job, &seen, hash_bytes(&features, sizeof features), fresh) != fresh)
      traits |= HAS_TWINS;
  }
  job_release(job, mark);
  return traits;
}

static Subject subject_of(Code *code) {
  return (Subject){code, size_of(code->module), apply, try_out, traits_of};
}

// Debug information would be copied for every trial, and a context never frees it.
static PhaseOrder search_on_clones(Job *job, Code *code, const Options *options) {
  Code clone = clone_of(job, code);
  LLVMStripModuleDebugInfo(clone.module);
  Subject subject = subject_of(&clone);
  if (!options->outline)
    subject.try_out = try_out_for_replay;
  PhaseOrder order = order_phases(job, &subject, options);
  FOR_EACH (move, order.steps)
    order.size = apply(job, code, *move);
  fprintf(stderr, "%s\n", moves_as_pipeline(job, order.steps));
  return order;
}

// A remark is about a function, so the first stands for its module.
static LLVMValueRef first_definition(LLVMModuleRef module) {
  FOR_FUNCTIONS (function, module)
    if (!LLVMIsDeclaration(function))
      return function;
  return NULL;
}

static void report(Job *job, const Subject *subject, PhaseOrder order) {
  LLVMValueRef function = first_definition(((const Code *)subject->code)->module);
  if (function)
    shim_remark(function, REMARK_DONE, "Ordered",
                formatted(job,
                          "its module went from %" PRIu64 " to %" PRIu64
                          " instructions, converging after %u of %u steps: %s",
                          subject->size, order.size, order.steps_to_converge, order.steps.count,
                          moves_as_pipeline(job, order.steps)));
}

bool order_module_phases(Job *job, const Unit *unit) {
  JobMark unshielded = job_mark(job);
  shield_setjmp_callers(job, unit->module);
  Code code = {unit->module, target_of(job, unit->module)};
  Subject subject = subject_of(&code);
  report(job, &subject,
         unit->options.policy == POLICY_SEARCH ? search_on_clones(job, &code, &unit->options)
                                               : order_phases(job, &subject, &unit->options));
  job_release(job, unshielded);
  return true;
}

// Full LTO joins files that were compiled with different options, and all must have asked.
static bool asks_for_size(Job *job, const Unit *unit) {
  SettingsList list = module_settings(job, unit->module, unit->settings);
  FOR_EACH (settings, list) {
    Options options = options_parse(job, FOR_BUILD, *settings);
    if (!step_is_on(STEP_SHRINK, &options))
      return false;
  }
  return list.count > 0;
}

uint32_t shrink_optimised_module(Job *job, Unit *unit) {
  if (!asks_for_size(job, unit))
    return 0;
  JobMark unshielded = job_mark(job);
  shield_exempt_functions(job, unit);
  shield_setjmp_callers(job, unit->module);
  Code code = {unit->module, target_of(job, unit->module)};
  Subject subject = subject_of(&code);
  report(job, &subject, order_last_phases(job, &subject, &unit->options));
  job_release(job, unshielded);
  if (first_definition(unit->module))
    report_step(STEP_SHRINK, first_definition(unit->module), 1);
  return 1;
}
