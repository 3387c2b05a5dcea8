#include "plugin/shim/shim.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

void shim_drop_promises(LLVMValueRef function) {
  for (Instruction &instruction : instructions(*unwrap<Function>(function))) {
    instruction.dropPoisonGeneratingFlags();
    instruction.dropUnknownNonDebugMetadata();
    if (isa<FPMathOperator>(instruction))
      instruction.copyFastMathFlags(FastMathFlags());
  }
}
