#include "plugin/steps/calls/inlining.h"

#include "plugin/ir/module.h"
#include "plugin/shim/shim.h"

#include <string.h>

enum { MAX_JUMPS_TO_RETURN = 8 };

static bool agree_on(LLVMValueRef first, LLVMValueRef second, const char *key) {
  const char *one = string_attribute(first, key);
  const char *other = string_attribute(second, key);
  return one && other ? strcmp(one, other) == 0 : one == other;
}

bool may_take_code_from(LLVMValueRef caller, LLVMValueRef callee) {
  return !LLVMIsDeclaration(callee) && !LLVMGetGC(caller) && !LLVMGetGC(callee) &&
         agree_on(caller, callee, "target-cpu") && agree_on(caller, callee, "target-features") &&
         shim_is_inline_compatible(caller, callee);
}

bool is_only_a_hint(LLVMValueRef instruction) {
  static const char *const HINTS[] = {"llvm.assume", "llvm.lifetime.start.p0",
                                      "llvm.lifetime.end.p0",
                                      "llvm.experimental.noalias.scope.decl"};
  if (!LLVMIsAIntrinsicInst(instruction))
    return false;
  const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &(size_t){0});
  for (uint32_t i = 0; i < COUNT_OF(HINTS); i++)
    if (strcmp(name, HINTS[i]) == 0)
      return true;
  return false;
}

bool is_followed_by_return(LLVMValueRef call) {
  LLVMValueRef next = LLVMGetNextInstruction(call);
  for (unsigned jumps = 0; jumps < MAX_JUMPS_TO_RETURN; jumps++) {
    while (is_only_a_hint(next) || shim_only_computes(next))
      next = LLVMGetNextInstruction(next);
    if (LLVMIsABranchInst(next) && !LLVMIsConditional(next))
      next = first_after_phis(LLVMGetSuccessor(next, 0));
  }
  return LLVMIsAReturnInst(next);
}
