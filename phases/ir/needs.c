#include "phases/ir/needs.h"

#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/settings.h"
#include "support/text.h"

#include <string.h>

static bool asks_for_transformation(Job *job, LLVMValueRef property) {
  Operands parts = node_operands(job, property);
  unsigned length = 0;
  const char *bytes =
      parts.count && parts.items[0] ? LLVMGetMDString(parts.items[0], &length) : NULL;
  const char *name = string_copy(job, bytes ? bytes : "", length);
  return !strstr(name, "disable") &&
         (strstr(name, ".vectorize.") || strstr(name, ".interleave.") || strstr(name, ".unroll."));
}

// Such a function needs every pass, since clang warns of a loop pragma that none has honoured.
static bool has_loop_pragma(Job *job, LLVMValueRef function) {
  unsigned kind = LLVMGetMDKindIDInContext(context_of(function), "llvm.loop", strlen("llvm.loop"));
  FOR_BLOCKS (block, function) {
    Operands loop = node_operands(job, LLVMGetMetadata(LLVMGetBasicBlockTerminator(block), kind));
    for (uint32_t i = 1; i < loop.count; i++)
      if (asks_for_transformation(job, loop.items[i]))
        return true;
  }
  return false;
}

// By its hottest block: the entry count alone would miss a long loop.
static bool is_hot(Job *job, LLVMValueRef function, ProfileScale scale) {
  if (entry_count(function) >= scale.hot_count)
    return true;
  IrFunction ir = ir_function_read(job, function);
  Graph flow = ir_function_flow(job, &ir);
  for (uint32_t block = 0; block < flow.node_count; block++)
    if (flow.count[block] >= scale.hot_count)
      return true;
  return false;
}

Need function_need(Job *job, LLVMValueRef function, const Options *options, ProfileScale scale) {
  if (exemption(job, function, options) || has_attribute(function, "hot") ||
      has_loop_pragma(job, function))
    return NEED_ALL;
  double count = entry_count(function);
  // A sampled profile misses functions that did run.
  if (count < 0 || scale.hot_count <= 0 || (count == 0 && scale.is_partial))
    return has_attribute(function, "cold") ? NEED_LITTLE : NEED_UNKNOWN;
  return count > 0 && is_hot(job, function, scale) ? NEED_ALL : NEED_LITTLE;
}
