#include "plugin/ir/estimate.h"

#include "plugin/ir/module.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char ESTIMATED_ATTRIBUTE[] = "pgoco-estimated";
static const char HOT_COUNT_ATTRIBUTE[] = "pgoco-hot-count";

// Each such function counts as just hot, so that only its loops are worth padding.
static const double ENTRIES = 10000;

void mark_estimated(LLVMValueRef function) {
  if (entry_count(function) < 0)
    set_string_attribute(function, ESTIMATED_ATTRIBUTE, "");
}

void mark_estimated_interpreter(LLVMValueRef function, double hot_runs_per_entry) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.0f", fmin(ceil(ENTRIES * hot_runs_per_entry), 0x1p53));
  set_string_attribute(function, HOT_COUNT_ATTRIBUTE, digits);
}

bool is_estimated_interpreter(LLVMValueRef function) {
  return is_estimated(function) && has_string_attribute(function, HOT_COUNT_ATTRIBUTE);
}

bool is_estimated(LLVMValueRef function) {
  return has_string_attribute(function, ESTIMATED_ATTRIBUTE) && entry_count(function) < 0;
}

double assumed_entry_count(LLVMValueRef function) {
  return is_estimated(function) ? ENTRIES : entry_count(function);
}

ProfileScale function_scale(Job *job, LLVMValueRef function) {
  if (!is_estimated(function))
    return profile_scale(job, LLVMGetGlobalParent(function));
  const char *hot_count = string_attribute(function, HOT_COUNT_ATTRIBUTE);
  return (ProfileScale){.hot_count = hot_count ? strtod(hot_count, NULL) : ENTRIES,
                        .max_count = INFINITY,
                        .is_partial = true};
}
