// Keeps lld from warning falsely about an ordering file.
//
// Of each function that LTO made local, lld says that it is undefined, and then orders it all the
// same. Once the optimiser is done, a hidden symbol serves as well as a local one, and lld finds
// it.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/link_flags.h"
#include "plugin/steps/steps.h"

static const char LEDGER_SYMBOL[] = "symbol";

// A clone inherits the ledger, but not the name.
static double short_key(LLVMValueRef function) {
  return (double)(uint32_t)name_key(function);
}

// Where a link prefers another definition, it keeps this one as a local for the sake of its alias.
static bool may_outlive_its_symbol(LLVMValueRef function) {
  FOR_USES (use, function)
    if (LLVMIsAGlobalAlias(LLVMGetUser(use)))
      return LLVMGetLinkage(function) != LLVMExternalLinkage;
  return may_be_overridden(function);
}

// With branch protection, every function that is not local is marked as a target of indirect calls.
static bool would_gain_landing_mark(LLVMValueRef function) {
  return !is_address_taken(function) &&
         (has_module_flag(LLVMGetGlobalParent(function), "cf-protection-branch") ||
          has_string_attribute(function, "branch-target-enforcement"));
}

uint32_t note_global_symbols(Job *job, Unit *unit) {
  (void)job;
  uint32_t noted = 0;
  FOR_FUNCTIONS (function, unit->module)
    if (unit->options.enable && has_code(function) && !is_local(function) &&
        entry_count(function) > 0 && !may_outlive_its_symbol(function)) {
      ledger_write(function, LEDGER_SYMBOL, short_key(function));
      noted++;
    }
  return noted;
}

uint32_t restore_global_symbols(Job *job, Unit *unit) {
  LIST(LLVMValueRef) made_local = {0};
  FOR_FUNCTIONS (function, unit->module)
    if (is_local(function) && ledger_read(function, LEDGER_SYMBOL, -1) == short_key(function) &&
        !would_gain_landing_mark(function))
      PUSH(job, made_local, function);
  if (!made_local.count || !link_flags(job).has_ordering_file)
    return 0;
  FOR_EACH (function, made_local) {
    LLVMSetLinkage(*function, LLVMExternalLinkage);
    LLVMSetVisibility(*function, LLVMHiddenVisibility);
  }
  return made_local.count;
}
