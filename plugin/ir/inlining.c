#include "plugin/ir/inlining.h"

#include "plugin/ir/module.h"
#include "plugin/shim/shim.h"

#include <string.h>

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
