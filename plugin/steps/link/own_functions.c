#include "plugin/steps/link/own_functions.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/steps.h"

#include <string.h>

// On each function that has no count, and on the module to say that this was done.
static const char MARK[] = "pgoco.own";

uint32_t mark_own_functions(Job *job, Unit *unit) {
  (void)job;
  if (!unit->options.enable || !has_profile(unit->module))
    return 0;
  LLVMGetOrInsertNamedMetadata(unit->module, MARK, strlen(MARK));
  FOR_FUNCTIONS (function, unit->module)
    if (has_code(function) && entry_count(function) < 0)
      set_string_attribute(function, MARK, "");
  return 1;
}

bool is_foreign(LLVMValueRef function) {
  return entry_count(function) < 0 && !has_string_attribute(function, MARK) &&
         LLVMGetNamedMetadata(LLVMGetGlobalParent(function), MARK, strlen(MARK));
}
