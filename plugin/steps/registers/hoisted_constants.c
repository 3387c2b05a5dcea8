// Puts the wide constants of an interpreter back where they are used.
//
// LLVM's ConstantHoisting loads a constant that several blocks need once, above them all, and hides
// it behind a cast. In a dispatch loop it then holds a register through every handler, or is loaded
// again in hot ones for the sake of cold ones. The casts are left unused, and yield no code.
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

uint32_t release_hoisted_constants(Job *job, HotFunction *hot) {
  (void)job;
  if (!hot->dispatches.count)
    return 0;
  uint32_t released = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    FOR_INSTRUCTIONS (cast, hot->ir.blocks[block]) {
      LLVMValueRef constant = LLVMIsABitCastInst(cast) ? LLVMGetOperand(cast, 0) : NULL;
      if (constant && LLVMIsAConstantInt(constant) && LLVMTypeOf(constant) == LLVMTypeOf(cast)) {
        LLVMReplaceAllUsesWith(cast, constant);
        released++;
      }
    }
  return released;
}
