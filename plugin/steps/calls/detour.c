#include "plugin/steps/calls/detour.h"

#include "plugin/ir/module.h"
#include "plugin/shim/shim.h"

#include <llvm-c/DebugInfo.h>

Detour open_detour(LLVMValueRef call) {
  Detour detour = {LLVMGetInstructionParent(call)};
  LLVMBasicBlockRef own = shim_split_block_before(call);
  detour.join = shim_split_block_before(LLVMGetNextInstruction(call));
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(detour.head));
  if (LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind)
    return detour;
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(call));
  LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, LLVMGetFirstInstruction(detour.join));
  detour.result = LLVMBuildPhi(builder, LLVMTypeOf(call), "");
  LLVMDisposeBuilder(builder);
  LLVMReplaceAllUsesWith(call, detour.result);
  LLVMAddIncoming(detour.result, &call, &own, 1);
  return detour;
}

void take_location(LLVMBuilderRef builder, LLVMValueRef instruction) {
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
}
