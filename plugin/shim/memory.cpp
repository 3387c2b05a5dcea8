// What LLVM knows of loads and stores.
#include "plugin/shim/shim.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/Loads.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

bool shim_only_computes(LLVMValueRef instruction) {
  const Instruction &each = *unwrap<Instruction>(instruction);
  if (const auto *call = dyn_cast<CallBase>(&each))
    return isa<IntrinsicInst>(call) && call->doesNotAccessMemory() &&
           call->hasFnAttr(Attribute::Speculatable);
  return !each.mayReadOrWriteMemory() && !each.isTerminator() && !each.isEHPad() &&
         !isa<AllocaInst>(each);
}

bool shim_can_always_load(LLVMValueRef store) {
  const StoreInst &access = *unwrap<StoreInst>(store);
  return isDereferenceablePointer(access.getPointerOperand(), access.getValueOperand()->getType(),
                                  access.getDataLayout());
}

void shim_find_overlaps(LLVMValueRef store, const LLVMValueRef *others, size_t count,
                        bool *overlaps) {
  StoreInst *access = unwrap<StoreInst>(store);
  Function &function = *access->getFunction();
  const TargetLibraryInfoImpl library(function.getParent()->getTargetTriple());
  const TargetLibraryInfo builtins(library, &function);
  AssumptionCache assumptions(function);
  BasicAAResult by_address(function.getDataLayout(), function, builtins, assumptions);
  TypeBasedAAResult by_type(/*UsingTypeSanitizer=*/false);
  AAResults aliases(builtins);
  aliases.addAAResult(by_address);
  aliases.addAAResult(by_type);
  for (size_t i = 0; i < count; i++)
    overlaps[i] = !aliases.isNoAlias(MemoryLocation::get(access),
                                     MemoryLocation::get(unwrap<StoreInst>(others[i])));
}

void shim_promote_to_register(LLVMValueRef local) {
  AllocaInst *variable = unwrap<AllocaInst>(local);
  DominatorTree dominators(*variable->getFunction());
  PromoteMemToReg(variable, dominators);
}
