#include "plugin/visit.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "plugin/ledger.h"
#include "plugin/settings.h"
#include "plugin/steps/steps.h"

#include <stdio.h>

enum { NO_STEP = STEP_COUNT, REMARK_BYTES = 256 };

// A row's entry point, behind one type.
#define ADAPT(name, entry)                                                                         \
  static uint32_t name(Job *job, void *subject) {                                                  \
    return entry(job, subject);                                                                    \
  }
#define STEP(id, name, hook, setting, targets, avoids, entry, deed) ADAPT(run_##id, entry)
#define CHORE(hook, entry) ADAPT(run_##hook##_##entry, entry)
#include "plugin/steps.def"

static const struct Row {
  Hook hook;
  uint32_t step;
  uint32_t (*run)(Job *job, void *subject);
} ROWS[] = {
#define STEP(id, name, hook, ...) {hook, id, run_##id},
#define CHORE(hook, entry) {hook, NO_STEP, run_##hook##_##entry},
#include "plugin/steps.def"
};

// Other targets have rules of their own for branches, sections and unwinding, which nothing tests.
Targets target_of_module(LLVMModuleRef module) {
  TargetFacts target = shim_target_facts(module);
  if (!target.is_elf || !target.has_64_bit_pointers || !target.is_little_endian)
    return ON_OTHERS;
  if (target.is_x86_64)
    return ON_X86_64;
  return target.is_aarch64 ? ON_AARCH64 : ON_OTHERS;
}

bool admit_function(Job *job, Visit *visit) {
  visit->options = function_options(job, visit->function, visit->settings);
  if (!visit->options.enable)
    return false;
  require_optimisable(job, visit->function, &visit->options);
  if (target_of_module(visit->module) == ON_OTHERS)
    job_fail(job, "its target is not x86-64 or AArch64 with ELF");
  return true;
}

bool is_of_kind(LLVMValueRef function, unsigned kind) {
  switch (kind) {
  case IF_SETJMP:
    return calls_setjmp(function);
  case IF_SPLIT_STACK:
    return has_string_attribute(function, "split-stack");
  case IF_FOR_SIZE:
    return has_attribute(function, "optsize") || has_attribute(function, "minsize");
  default:
    return is_estimated(function) && !is_estimated_interpreter(function);
  }
}

void remark_left_out(StepId step, LLVMValueRef function, const char *reason) {
  const Step *row = step_at(step);
  char message[REMARK_BYTES];
  snprintf(message, sizeof message, "left out %s: %s", row->name, reason);
  shim_remark_from(row->remark_name, function, REMARK_MISSED, "LeftOut", message);
}

bool step_suits(StepId step, LLVMValueRef function, const Options *options) {
  const Step *row = step_at(step);
  if (!step_is_on(step, options) ||
      !(row->targets & target_of_module(LLVMGetGlobalParent(function))))
    return false;
  for (uint32_t kind = 0; function_kind_name(kind); kind++) {
    if ((row->avoids >> kind & 1) && is_of_kind(function, 1U << kind)) {
      char reason[REMARK_BYTES / 2];
      snprintf(reason, sizeof reason, "the function %s", function_kind_name(kind));
      remark_left_out(step, function, reason);
      return false;
    }
  }
  return true;
}

void run_steps(Job *job, Visit *visit, void *subject) {
  for (const struct Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
    bool is_counted = row->step != NO_STEP && visit->function;
    if (row->hook != visit->hook ||
        (is_counted && !step_suits(row->step, visit->function, &visit->options)))
      continue;
    // A step that fails half way has changed the code too, and LLVM must drop what it knows of it.
    bool was_changed = visit->changed;
    visit->changed = true;
    uint32_t changes = row->run(job, subject);
    visit->changed = was_changed || changes > 0;
    if (is_counted)
      visit->changes[row->step] = changes;
  }
}

void report_step(StepId step, LLVMValueRef function, uint32_t changes) {
  if (changes == 0)
    return;
  const Step *row = step_at(step);
  char message[REMARK_BYTES];
  if (changes == 1)
    snprintf(message, sizeof message, "%s (%s)", row->deed, row->name);
  else
    snprintf(message, sizeof message, "%s (%s, %u times)", row->deed, row->name, changes);
  shim_remark_from(row->remark_name, function, REMARK_DONE, "Changed", message);
  ledger_write(function, row->name, changes);
}

void report_steps(const Visit *visit) {
  for (StepId step = 0; step < STEP_COUNT; step++)
    report_step(step, visit->function, visit->changes[step]);
}
