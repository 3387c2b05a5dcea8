#include "plugin/ir/estimate.h"

#include "plugin/ir/module.h"

#include <math.h>

static const char ESTIMATED_ATTRIBUTE[] = "pgoco-estimated";

// Each such function counts as just hot, so that only its loops are worth padding.
static const double ENTRIES = 100;

void mark_estimated(LLVMValueRef function) {
  if (entry_count(function) < 0)
    set_string_attribute(function, ESTIMATED_ATTRIBUTE, "");
}

bool is_estimated(LLVMValueRef function) {
  return has_string_attribute(function, ESTIMATED_ATTRIBUTE) && entry_count(function) < 0;
}

double assumed_entry_count(LLVMValueRef function) {
  return is_estimated(function) ? ENTRIES : entry_count(function);
}

ProfileScale function_scale(Job *job, LLVMValueRef function) {
  if (is_estimated(function))
    return (ProfileScale){.hot_count = ENTRIES, .max_count = INFINITY, .is_partial = true};
  return profile_scale(job, LLVMGetGlobalParent(function));
}
