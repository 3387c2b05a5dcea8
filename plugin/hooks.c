#include "plugin/hooks.h"

#include "plugin/subjects/hot_function.h"
#include "plugin/subjects/layout.h"
#include "plugin/subjects/machine.h"
#include "plugin/subjects/unit.h"

#include <llvm-c/Core.h>

static bool is_start(PipelinePoint point) {
  return point.place == PIPELINE_START;
}

// Advice to the inliner would change the blocks by which a profile knows a function.
static bool inlines_without_profile(PipelinePoint point) {
  return point.place == PIPELINE_BEFORE_INLINER && !point.is_thin_link &&
         !point.has_first_profile && !point.has_late_profile;
}

static bool is_last_optimiser(PipelinePoint point) {
  return point.place == PIPELINE_END && point.level > 0 && !point.precedes_link;
}

static bool links_next(PipelinePoint point) {
  return point.place == PIPELINE_END && point.precedes_link;
}

// A second profile fits only the inlining that it was counted with.
static bool may_change_inlining(PipelinePoint point) {
  return !point.has_late_profile || point.owns_late_profile;
}

static bool link_inlines_next(PipelinePoint point) {
  return links_next(point) && may_change_inlining(point);
}

static bool promotes_calls_next(PipelinePoint point) {
  return point.place == PIPELINE_BEFORE_PROMOTION && may_change_inlining(point);
}

bool prepares_second_count(PipelinePoint point) {
  return is_start(point) && point.level > 0 && point.owns_late_profile && point.counts_late;
}

bool places_second_profile(PipelinePoint point) {
  return is_last_optimiser(point) && point.owns_late_profile;
}

static bool counts_next(PipelinePoint point) {
  return places_second_profile(point) && point.counts_late;
}

static bool meets_second_profile(PipelinePoint point) {
  return point.place == PIPELINE_BEFORE_PROFILE && point.has_late_profile;
}

static bool met_second_profile(PipelinePoint point) {
  return point.place == PIPELINE_AFTER_PROFILE && point.has_late_profile;
}

static bool link_reads_second_profile(PipelinePoint point) {
  return links_next(point) && point.has_late_profile && !point.counts_late;
}

#define IN_OPTIMISER(test) .level = IN_PIPELINE, .is_due = (test)
#define BEFORE_CODEGEN .level = ON_CODEGEN_MODULE
#define AFTER_IR_PASS(pass) .level = ON_CODEGEN_IR, .after = (pass)
#define AFTER_MACHINE_PASS(pass) .level = ON_MACHINE_CODE, .after = (pass)
#define ALWAYS_AFTER(pass) AFTER_MACHINE_PASS(pass), .is_required = true
#define ADDING_BLOCKS_AFTER(pass) AFTER_MACHINE_PASS(pass), .adds_blocks = true
#define MOVING_BLOCKS_AFTER(pass) AFTER_MACHINE_PASS(pass), .moves_blocks = true

static const struct {
  HookPlace place;
  void (*visit)(Visit *visit);
} HOOKS[] = {
#define HOOK(id, subject, visitor, place, when) {{"pgoco: " #id, place}, visitor},
#include "plugin/hooks.def"
};

const HookPlace *hook_place(Hook hook) {
  return &HOOKS[hook].place;
}

static bool make_visit(Visit visit) {
  HOOKS[visit.hook].visit(&visit);
  return visit.changed;
}

bool hook_module(Hook hook, LLVMModuleRef module, const char *settings, Surroundings surroundings) {
  return make_visit((Visit){hook, settings, module, .surroundings = surroundings});
}

bool hook_function(Hook hook, LLVMValueRef function, const char *settings) {
  return make_visit((Visit){hook, settings, LLVMGetGlobalParent(function), function});
}

bool hook_machine(Hook hook, ShimMachine *machine, const char *settings) {
  LLVMValueRef function = shim_machine_facts(machine).function;
  return make_visit((Visit){hook, settings, LLVMGetGlobalParent(function), function, machine});
}

BuildOption build_option(uint32_t index) {
  for (uint32_t row = 0; option_at(row); row++) {
    const Option *option = option_at(row);
    if ((option->scopes & FOR_BUILD) && index-- == 0)
      return (BuildOption){option->name, option->help, option->kind != OPTION_FLAG};
  }
  return (BuildOption){0};
}
