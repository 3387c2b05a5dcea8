// What LLVM-C cannot do to IR.
#include "plugin/shim/shim.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

unsigned shim_operand_number(LLVMUseRef use) {
  return unwrap(use)->getOperandNo();
}

LLVMBasicBlockRef shim_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  return wrap(SplitBlockPredecessors(unwrap(to), {unwrap(from)}, ""));
}

LLVMBasicBlockRef shim_split_block_before(LLVMValueRef instruction) {
  Instruction *first = unwrap<Instruction>(instruction);
  return wrap(first->getParent()->splitBasicBlock(first));
}

void shim_erase(LLVMValueRef instruction) {
  salvageDebugInfo(*unwrap<Instruction>(instruction));
  unwrap<Instruction>(instruction)->eraseFromParent();
}
