#include "phases/ir/needs.h"

#include "phases/predictors.h"
#include "plugin/ir/calls.h"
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
  return !strstr(name, "disable") && (strstr(name, ".vectorize.") || strstr(name, ".interleave.") ||
                                      strstr(name, ".unroll") || strstr(name, ".distribute."));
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
static bool reaches_count(Job *job, LLVMValueRef function, double count) {
  if (entry_count(function) == 0 || entry_count(function) >= count)
    return entry_count(function) > 0;
  IrFunction ir = ir_function_read(job, function);
  Graph flow = ir_function_flow(job, &ir);
  return graph_max_count(&flow) >= count;
}

// What the optimiser makes of such a call decides whether it compiles, or how well _FORTIFY_SOURCE
// guards it. Inline assembly may need a constant.
static bool depends_on_optimiser(Job *job, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (!LLVMIsAFunction(callee))
    return LLVMIsAInlineAsm(callee);
  if (!LLVMGetIntrinsicID(callee))
    return has_string_attribute(callee, "dontcall-error") ||
           has_string_attribute(callee, "dontcall-warn");
  const char *name = value_name(job, callee);
  return strstr(name, "llvm.is.constant") || strstr(name, "llvm.objectsize");
}

static bool is_delicate(Job *job, LLVMValueRef function) {
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (each, block)
      if (is_call(each) && depends_on_optimiser(job, each))
        return true;
  return calls_setjmp(function);
}

// Nobody asked, so it takes proof that the passes would be wasted.
static bool is_surely_idle(Job *job, LLVMValueRef function, ProfileScale scale) {
  return entry_count(function) >= 0 && scale.warm_count > 0 && !scale.is_partial &&
         !has_attribute(function, "optsize") && !has_attribute(function, "minsize") &&
         !reaches_count(job, function, scale.warm_count) && !is_delicate(job, function);
}

Need function_need(Job *job, LLVMValueRef function, const Options *options, ProfileScale scale) {
  if (exemption(job, function, options) || has_attribute(function, "hot") ||
      has_loop_pragma(job, function))
    return NEED_ALL;
  if (options->phases == PHASES_AUTO)
    return is_surely_idle(job, function, scale) ? NEED_LITTLE : NEED_ALL;
  double count = entry_count(function);
  // A sampled profile misses functions that did run.
  if (count < 0 || scale.hot_count <= 0 || (count == 0 && scale.is_partial))
    return has_attribute(function, "cold") ? NEED_LITTLE : NEED_UNKNOWN;
  return reaches_count(job, function, scale.hot_count) ? NEED_ALL : NEED_LITTLE;
}
