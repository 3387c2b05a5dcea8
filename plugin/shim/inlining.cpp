// LLVM's inliner, for one call at a time.
#include "plugin/shim/shim.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/GlobalAlias.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

bool shim_is_inline_compatible(LLVMValueRef caller, LLVMValueRef callee) {
  const Function &outer = *unwrap<Function>(caller);
  const Function &inner = *unwrap<Function>(callee);
  return !inner.isInterposable() && !inner.isPresplitCoroutine() &&
         outer.nullPointerIsDefined() == inner.nullPointerIsDefined() &&
         AttributeFuncs::areInlineCompatible(outer, inner);
}

bool shim_is_inline_viable(LLVMValueRef callee) {
  return isInlineViable(*unwrap<Function>(callee)).isSuccess();
}

void shim_merge_attributes(LLVMValueRef caller, LLVMValueRef callee) {
  AttributeFuncs::mergeAttributesForInlining(*unwrap<Function>(caller), *unwrap<Function>(callee));
}

void shim_inline(LLVMValueRef call) {
  InlineFunctionInfo changes;
  changes.UpdateProfile = false;
  InlineFunction(*unwrap<CallBase>(call), changes, /*MergeAttributes=*/true);
}

bool shim_binds_locally(LLVMValueRef function) {
  return unwrap<Function>(function)->isDSOLocal();
}

void shim_hand_over_symbol(LLVMValueRef function, LLVMValueRef address, const char *suffix) {
  Function &code = *unwrap<Function>(function);
  GlobalAlias *symbol =
      GlobalAlias::create(code.getValueType(), code.getAddressSpace(), code.getLinkage(), "",
                          unwrap<Constant>(address), code.getParent());
  symbol->setVisibility(code.getVisibility());
  symbol->setDSOLocal(code.isDSOLocal());
  symbol->takeName(&code);
  code.setName(symbol->getName() + suffix);
  code.setLinkage(GlobalValue::InternalLinkage);
}

void shim_replace_address(LLVMValueRef function, LLVMValueRef address) {
  unwrap(function)->replaceUsesWithIf(unwrap(address), [](const Use &use) {
    const auto *call = dyn_cast<CallBase>(use.getUser());
    return !call || !call->isCallee(&use);
  });
}
