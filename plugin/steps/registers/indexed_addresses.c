// Lets loads and stores add an index to a frame pointer themselves, where only rare paths need the
// sum.
//
//     lea  (%rbx,%rax), %rdi              cmpl $5, 8(%rbx,%rax)
//     cmpl $5, 8(%rbx,%rax)               jne  slow              # which has the lea
//     jne  slow                    =>     movsd (%rbx,%rax), %xmm0
//     movsd (%rdi), %xmm0
//
// LLVM does this only if no path at all needs the sum.
#include "plugin/ir/address.h"
#include "plugin/ir/module.h"
#include "plugin/steps/registers/uses.h"
#include "plugin/steps/steps.h"

#include <llvm-c/Target.h>

// How often the sum may still be made, for each time that it was.
static const double MAX_SHARE_OF_SUMS = 0.25;

// A base with this many uses is taken to hold a register anyway.
enum { MIN_USES_OF_BASE = 4, MAX_SCALE = 8 };

static bool is_frame_pointer(LLVMValueRef base) {
  unsigned uses = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(base); use && uses < MIN_USES_OF_BASE;
       use = LLVMGetNextUse(use))
    uses++;
  return uses == MIN_USES_OF_BASE && (LLVMIsAArgument(base) || LLVMIsAPHINode(base));
}

static bool is_indexed_address(LLVMValueRef value) {
  return LLVMIsAGetElementPtrInst(value) && is_plain_pointer(value) &&
         LLVMGetNumOperands(value) == 2 && !LLVMIsAConstant(LLVMGetOperand(value, 1)) &&
         LLVMTypeOf(LLVMGetOperand(value, 1)) == LLVMInt64TypeInContext(context_of(value)) &&
         is_frame_pointer(address_of(LLVMGetOperand(value, 0)).base);
}

static bool is_address_of_access(Use use) {
  return LLVMIsALoadInst(use.user) || (LLVMIsAStoreInst(use.user) && use.operand == 1);
}

// An offset folds into an access of its own block too.
static bool needs_no_sum(Job *job, Use use) {
  if (address_of(use.user).base == use.user)
    return is_address_of_access(use);
  Uses uses = uses_of(job, use.user);
  FOR_EACH (onward, uses)
    if (!is_address_of_access(*onward) || block_of(*onward) != block_of(use))
      return false;
  return true;
}

static bool is_worth_sinking(Job *job, const HotFunction *hot, LLVMValueRef value, Uses uses) {
  LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
  double allowance = MAX_SHARE_OF_SUMS * block_count(hot, home);
  bool leaves_home = false;
  FOR_EACH (use, uses) {
    const Edge *edge = side_exit_of(hot, *use);
    if (!has_room_for_code(block_of(*use)))
      return false;
    leaves_home |= edge || block_of(*use) != home;
    if (!needs_no_sum(job, *use))
      allowance -= edge ? edge->weight : block_count(hot, block_of(*use));
  }
  return leaves_home && allowance >= 0;
}

// An access can scale an index only by a little, so a larger scale stays behind.
static LLVMValueRef with_small_scale(LLVMValueRef value) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function_of(value)));
  uint64_t scale = LLVMABISizeOfType(layout, LLVMGetGEPSourceElementType(value));
  if (scale <= MAX_SCALE && (scale & (scale - 1)) == 0)
    return value;
  LLVMValueRef index = LLVMGetOperand(value, 1);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(value));
  LLVMPositionBuilderBefore(builder, value);
  LLVMValueRef bytes =
      LLVMBuildMul(builder, index, LLVMConstInt(LLVMTypeOf(index), scale, false), "");
  LLVMValueRef sum = LLVMBuildGEP2(builder, LLVMInt8TypeInContext(context_of(value)),
                                   LLVMGetOperand(value, 0), &bytes, 1, "");
  LLVMDisposeBuilder(builder);
  LLVMReplaceAllUsesWith(value, sum);
  shim_erase(value);
  return sum;
}

uint32_t fold_indexed_addresses(Job *job, HotFunction *hot) {
  uint32_t folded = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++) {
    LLVMValueRef next =
        hot->flow.count[block] >= 1 ? LLVMGetFirstInstruction(hot->ir.blocks[block]) : NULL;
    for (LLVMValueRef value = next; value; value = next) {
      next = LLVMGetNextInstruction(value);
      if (is_indexed_address(value) && is_worth_sinking(job, hot, value, uses_of(job, value))) {
        sink_to_uses(job, hot, with_small_scale(value));
        folded++;
      }
    }
  }
  return folded;
}
