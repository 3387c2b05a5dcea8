// Makes an LTO link that lacks the plugin, or a second profile, speak up.
//
// A module that is handed to the link gets a sentinel: a function that nothing calls, which leaves
// a section that linkers warn of. The plugin, if the link loads it, takes the sentinel back. The
// warning is the linker's and not the assembler's, so an object from a ThinLTO cache repeats it.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/counts/second_profile.h"
#include "plugin/steps/steps.h"

#include <llvm-c/Comdat.h>
#include <string.h>

#define MESSAGE                                                                                    \
  "\"pgoco: this LTO link does not load the plugin, so no code is laid out; link with "            \
  "--config=pgoco.cfg or with -Wl,--load-pass-plugin=libpgoco.so\""

static const char SENTINEL[] = "__pgoco_is_missing_from_the_link";

// GNU's linkers print this section. lld does not, but it names the symbol of any relative
// relocation in a section that is not loaded.
static const char WARNING[] = ".pushsection .gnu.warning,\"\",%progbits\n"
                              ".asciz " MESSAGE "\n"
                              ".weak " MESSAGE "\n"
                              ".hidden " MESSAGE "\n"
                              ".long " MESSAGE " - .\n"
                              ".popsection";

// Counters and coverage tables would refer to the sentinel after it is gone.
static const char *const NOT_INSTRUMENTED[] = {"noprofile", "nosanitize_coverage",
                                               "disable_sanitizer_instrumentation"};

// Without a profile there is nothing to miss. All modules define the one symbol, so a link warns
// once.
uint32_t add_sentinel(Job *job, Unit *unit) {
  (void)job;
  LLVMModuleRef module = unit->module;
  if (!unit->options.enable || target_of_module(module) == ON_OTHERS || !has_profile(module) ||
      LLVMGetNamedFunction(module, SENTINEL))
    return 0;
  LLVMValueRef sentinel = add_empty_function(module, SENTINEL);
  LLVMTypeRef type = LLVMGlobalGetValueType(sentinel);
  for (uint32_t i = 0; i < COUNT_OF(NOT_INSTRUMENTED); i++)
    add_attribute(sentinel, NOT_INSTRUMENTED[i]);
  LLVMValueRef warning = LLVMGetInlineAsm(type, WARNING, strlen(WARNING), "", 0, true, false,
                                          LLVMInlineAsmDialectATT, false);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(sentinel));
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(sentinel)));
  LLVMBuildCall2(builder, type, warning, NULL, 0, "");
  LLVMDisposeBuilder(builder);
  shim_keep_through_lto(sentinel);
  return 1;
}

static LLVMValueRef find_warning(LLVMValueRef sentinel) {
  FOR_BLOCKS (block, sentinel)
    FOR_INSTRUCTIONS (call, block)
      if (is_call(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return call;
  return NULL;
}

// Only one module of a link keeps its sentinel, so this warns once.
uint32_t warn_of_unread_profile(Job *job, Unit *unit) {
  (void)job;
  LLVMValueRef sentinel = LLVMGetNamedFunction(unit->module, SENTINEL);
  if (sentinel && has_code(sentinel) && lacks_second_profile(unit->module))
    shim_warning(unit->module, "pgoco: this LTO link does not read the context-sensitive profile; "
                               "give it -O2 and the compiler's -fprofile-use flag");
  return 0;
}

// LLVM-C cannot take a function off the list of those to keep, but a plain declaration leaves no
// trace. A sentinel that some pass has added to all the same stays, without its warning.
uint32_t drop_sentinel(Job *job, Unit *unit) {
  (void)job;
  LLVMValueRef sentinel = LLVMGetNamedFunction(unit->module, SENTINEL);
  if (!sentinel)
    return 0;
  LLVMValueRef warning = find_warning(sentinel);
  if (warning)
    LLVMInstructionEraseFromParent(warning);
  LLVMBasicBlockRef body = LLVMGetFirstBasicBlock(sentinel);
  if (body && (!LLVMIsAReturnInst(LLVMGetFirstInstruction(body)) || LLVMGetComdat(sentinel)))
    return 1;
  if (body)
    LLVMDeleteBasicBlock(body);
  LLVMGlobalClearMetadata(sentinel);
  LLVMSetLinkage(sentinel, LLVMExternalLinkage);
  LLVMSetVisibility(sentinel, LLVMDefaultVisibility);
  return 1;
}
