// Keeps LLVM from copying inline assembly that may define a symbol.
//
// LLVM takes any assembly to be fit for copying, and a program may get away with a named label only
// because its block never looked worth it. A shorter dispatch or a truer count can change that.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

#include <string.h>

// By a label, an assignment or a directive.
static bool may_define_symbol(LLVMValueRef assembly) {
  size_t length = 0;
  const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
  return memchr(text, ':', length) || memchr(text, '=', length) || memchr(text, '.', length);
}

// Tail duplication leaves a convergent instruction alone.
uint32_t keep_asm_unique(Job *job, LLVMValueRef function) {
  (void)job;
  uint32_t kept = 0;
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (call, block)
      if (is_call(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
          may_define_symbol(LLVMGetCalledValue(call))) {
        add_attribute(call, "convergent");
        kept++;
      }
  return kept;
}
