// Makes a second, context-sensitive profile fit, and says where it does not.
//
// LLVM counts it just after inlining, and then guesses the weights of what it peels, unrolls and
// merges. The plugin has it counted after the optimiser, so the code generator gets true counts.
#include "plugin/steps/counts/second_profile.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/steps/steps.h"
#include "support/text.h"

#include <string.h>

// ---- Whether both builds have the plugin ----

// A build that counts gets this function, and so its profile gets the name.
static const char WITNESS[] = "__pgoco_counted";

static void read_enable(Job *job, void *settings) {
  if (!options_parse(job, FOR_BUILD, *(const char **)settings).enable)
    job_fail(job, "the plugin is off");
}

// A profile that was counted without the plugin is read where LLVM reads it.
bool takes_second_profile(PipelinePoint point, const char *settings) {
  return point.has_late_profile && job_run(read_enable, (void *)&settings, NULL) &&
         (point.counts_late || shim_second_profile_knows(point.profile_path, WITNESS));
}

uint32_t add_witness(Job *job, Unit *unit) {
  (void)job;
  if (LLVMGetNamedFunction(unit->module, WITNESS))
    return 0;
  shim_keep_in_binary(add_empty_function(unit->module, WITNESS));
  return 1;
}

// ---- Names ----

// ThinLTO gives a static function that another module uses the name NAME.llvm.HASH. The hash is of
// the module's bytes, which differ between the build that counts and the one that reads, so LLVM
// would find no counts. While it counts or reads, such a function bears its file's name instead.
static const char SYMBOL_ATTRIBUTE[] = "pgoco-symbol";

uint32_t lend_lasting_names(Job *job, Unit *unit) {
  size_t length = 0;
  const char *file = LLVMGetSourceFileName(unit->module, &length);
  uint32_t renamed = 0;
  FOR_FUNCTIONS (function, unit->module) {
    const char *symbol = value_name(job, function);
    const char *hash = strstr(symbol, ".llvm.");
    if (!unit->options.enable || !hash || !has_code(function))
      continue;
    const char *name = formatted(job, "%.*s;%.*s", (int)length, file, (int)(hash - symbol), symbol);
    set_string_attribute(function, SYMBOL_ATTRIBUTE, symbol);
    LLVMSetValueName2(function, name, strlen(name));
    renamed++;
  }
  return renamed;
}

uint32_t restore_names(Job *job, Unit *unit) {
  (void)job;
  uint32_t restored = 0;
  FOR_FUNCTIONS (function, unit->module) {
    const char *symbol = string_attribute(function, SYMBOL_ATTRIBUTE);
    if (!symbol)
      continue;
    LLVMSetValueName2(function, symbol, strlen(symbol));
    remove_string_attribute(function, SYMBOL_ATTRIBUTE);
    restored++;
  }
  return restored;
}

// ---- Functions that the user calls hot ----

// LLVM warns of one that never ran, as a handler has not once it is inlined into its loop.
static const char HOT_ATTRIBUTE[] = "pgoco-hot";

uint32_t hide_hot_marks(Job *job, Unit *unit) {
  (void)job;
  uint32_t hidden = 0;
  FOR_FUNCTIONS (function, unit->module)
    if (unit->options.enable && entry_count(function) >= 0 && has_attribute(function, "hot")) {
      remove_attribute(function, "hot");
      set_string_attribute(function, HOT_ATTRIBUTE, "");
      hidden++;
    }
  return hidden;
}

uint32_t restore_hot_marks(Job *job, Unit *unit) {
  (void)job;
  uint32_t restored = 0;
  FOR_FUNCTIONS (function, unit->module)
    if (has_string_attribute(function, HOT_ATTRIBUTE)) {
      remove_string_attribute(function, HOT_ATTRIBUTE);
      remove_attribute(function, "cold");
      add_attribute(function, "hot");
      restored++;
    }
  return restored;
}

// ---- Which functions it fits ----

// LLVM is silent about a function that the profile lacks, but gives an entry count to all others.
static const char FIRST_COUNT[] = "pgoco.first-count";

uint32_t set_first_counts_aside(Job *job, Unit *unit) {
  (void)job;
  uint32_t moved = 0;
  FOR_FUNCTIONS (function, unit->module)
    if (unit->options.enable && has_code(function) && entry_count(function) > 0) {
      move_attachment(function, "prof", FIRST_COUNT);
      moved++;
    }
  return moved;
}

uint32_t note_misfits(Job *job, Unit *unit) {
  (void)job;
  uint32_t misfits = 0;
  FOR_FUNCTIONS (function, unit->module) {
    if (!attachment(function, FIRST_COUNT))
      continue;
    bool fits = entry_count(function) >= 0;
    move_attachment(function, FIRST_COUNT, fits ? NULL : "prof");
    if (fits || !has_second_profile(unit->module))
      continue;
    ledger_write(function, LEDGER_MISFIT, 1);
    shim_remark(function, REMARK_MISSED, "Misfit",
                "the second profile does not fit it, so it keeps the counts of the first");
    misfits++;
  }
  return misfits;
}

// ---- Whether the link reads it ----

static const char AWAITED_FLAG[] = "pgoco.awaits-second-profile";

uint32_t await_second_profile(Job *job, Unit *unit) {
  (void)job;
  if (!unit->options.enable || has_module_flag(unit->module, AWAITED_FLAG))
    return 0;
  LLVMAddModuleFlag(unit->module, LLVMModuleFlagBehaviorWarning, AWAITED_FLAG, strlen(AWAITED_FLAG),
                    integer_node(LLVMGetModuleContext(unit->module), 32, 1));
  return 1;
}

bool lacks_second_profile(LLVMModuleRef module) {
  return has_module_flag(module, AWAITED_FLAG) && !has_second_profile(module);
}
