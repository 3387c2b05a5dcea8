#include "plugin/settings.h"

#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "plugin/shim/shim.h"
#include "support/map.h"
#include "support/random.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static const char SETTINGS_ATTRIBUTE[] = "pgoco";
static const char EXEMPT_ATTRIBUTE[] = "pgoco-skip";

void store_function_settings(LLVMValueRef function, const char *settings) {
  set_string_attribute(function, SETTINGS_ATTRIBUTE, settings);
}

const char *function_settings(Job *job, LLVMValueRef function, const char *settings) {
  const char *stored = string_attribute(function, SETTINGS_ATTRIBUTE);
  if (!stored || strcmp(stored, settings) == 0)
    return settings;
  return formatted(job, "%s%s%s", stored, *stored && stored[strlen(stored) - 1] == ';' ? "" : ";",
                   settings);
}

Options function_options(Job *job, LLVMValueRef function, const char *settings) {
  Options options = options_parse(job, FOR_BUILD, function_settings(job, function, settings));
  // Estimates are too rough to repay a search beyond the greedy order.
  if (is_estimated(function))
    options.budget = MAX(options.budget, 1);
  return options;
}

SettingsList module_settings(Job *job, LLVMModuleRef module, const char *settings) {
  SettingsList list = {0};
  Map seen = {0};
  FOR_FUNCTIONS (function, module) {
    if (LLVMIsDeclaration(function))
      continue;
    const char *own = function_settings(job, function, settings);
    uint32_t fresh = seen.count;
    if (map_intern(job, &seen, hash_bytes(own, strlen(own)), fresh) == fresh)
      PUSH(job, list, own);
  }
  return list;
}

void mark_exempt(LLVMValueRef function) {
  set_string_attribute(function, EXEMPT_ATTRIBUTE, "");
}

// ThinLTO renames a static function to NAME.llvm.NNN, which a user does not expect.
static const char *name_before_lto(Job *job, LLVMValueRef function) {
  char *name = value_name(job, function);
  char *suffix = strstr(name, ".llvm.");
  if (suffix)
    *suffix = '\0';
  return name;
}

static bool matches_any(Job *job, const char *patterns, const char *name) {
  for (char *rest = string_copy(job, patterns, strlen(patterns)); rest;)
    if (fnmatch(trimmed(strsep(&rest, ",")), name, 0) == 0)
      return true;
  return false;
}

// Each further bit halves what is left.
static bool is_in_half(const char *bits, const char *name) {
  uint64_t hash = scramble(hash_bytes(name, strlen(name)));
  for (; *bits; bits++, hash >>= 1)
    if (*bits != (hash & 1 ? '1' : '0'))
      return false;
  return true;
}

const char *exemption(Job *job, LLVMValueRef function, const Options *options) {
  if (has_attribute(function, "optnone"))
    return "it is optnone";
  if (has_attribute(function, "naked"))
    return "it is naked";
  if (has_string_attribute(function, EXEMPT_ATTRIBUTE))
    return "it is annotated with pgoco-skip";
  if (*options->skip && matches_any(job, options->skip, name_before_lto(job, function)))
    return "its name matches the skip option";
  if (*options->half && !is_in_half(options->half, name_before_lto(job, function)))
    return "it is not in the chosen half";
  return NULL;
}

void require_optimisable(Job *job, LLVMValueRef function, const Options *options) {
  const char *reason = exemption(job, function, options);
  if (reason)
    job_fail(job, "%s", reason);
  double count = assumed_entry_count(function);
  if (count < 0)
    job_fail(job, "it has no profile");
  if (count == 0)
    job_fail(job, "it never ran in training");
}

void remark_left_alone(LLVMValueRef function, const PgocoError *reason) {
  char message[sizeof reason->message + 16];
  snprintf(message, sizeof message, "left alone: %s", reason->message);
  shim_remark(function, REMARK_MISSED, "LeftAlone", message);
}
