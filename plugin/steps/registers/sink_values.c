// Computes cheap values where they are used, so that only their operand needs a register.
//
//     next = pc + 2                             if (rare) { next = pc + 2; goto slow; }
//     if (rare) goto slow;  // uses next   =>   op = pc[5]
//     op = pc[5]
//
// LLVM does this for the addresses of loads and stores, and for values that one block uses. This
// pass does it for any uses of a pointer plus a constant, wherever the counts say that the copies
// are cheap. It also sinks the fields that a dispatch decodes for the sake of a few handlers.
#include "plugin/ir/address.h"
#include "plugin/ir/module.h"
#include "plugin/steps/registers/uses.h"
#include "plugin/steps/steps.h"

// How often the copies may run for each run of the original. The shares of a whole may round up.
static const double ADDRESS_ALLOWANCE = 1.001;
static const double DECODING_ALLOWANCE = 0.25;

// The addresses of globals and of the frame need no register as they are.
static bool is_offset_pointer(LLVMValueRef value) {
  LLVMValueRef base = address_of(value).base;
  return base != value && !LLVMIsAAllocaInst(base) && !LLVMIsAConstant(base) &&
         is_plain_pointer(base);
}

// One instruction on one variable.
static bool is_cheap_arithmetic(LLVMValueRef value) {
  if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 1)
    return false;
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMTrunc:
  case LLVMZExt:
  case LLVMSExt:
    return true;
  case LLVMSub:
    return LLVMIsAConstantInt(LLVMGetOperand(value, 0));
  case LLVMAdd:
  case LLVMMul:
  case LLVMOr:
  case LLVMXor:
  case LLVMAnd:
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr:
    return LLVMIsAConstantInt(LLVMGetOperand(value, 1));
  default:
    return false;
  }
}

// There an offset folds into an address, or its sum takes the place of a move.
static bool takes_offset_for_free(Use use) {
  if (LLVMIsAStoreInst(use.user))
    return use.operand == 1;
  return LLVMIsALoadInst(use.user) || LLVMIsAGetElementPtrInst(use.user) ||
         LLVMIsACallInst(use.user) || LLVMIsAInvokeInst(use.user);
}

// Uses in one block share a copy, and the original stays for those in its own.
static bool is_worth_sinking(Job *job, const HotFunction *hot, LLVMValueRef value, Uses uses) {
  LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
  bool is_address = is_offset_pointer(value);
  bool at_dispatch = is_dispatch(hot, home);
  double allowance = (is_address ? ADDRESS_ALLOWANCE : DECODING_ALLOWANCE) * block_count(hot, home);
  Map paid = {0};
  bool leaves_home = false;
  FOR_EACH (use, uses) {
    const Edge *edge = side_exit_of(hot, *use);
    LLVMBasicBlockRef block = block_of(*use);
    if (!has_room_for_code(block))
      return false;
    leaves_home |= edge || block != home;
    if (edge)
      allowance -= edge->weight;
    else if (!(is_address && takes_offset_for_free(*use)) && !(at_dispatch && block == home) &&
             map_intern(job, &paid, (uintptr_t)block, (uint32_t)(use - uses.items)) ==
                 use - uses.items)
      allowance -= block_count(hot, block);
  }
  return leaves_home && allowance >= 0;
}

// Users come before their operands, so that a chain of cheap values sinks as a whole.
uint32_t sink_cheap_values(Job *job, HotFunction *hot) {
  uint32_t sunk = 0;
  for (uint32_t i = hot->dominators.order.count; i-- > 0;) {
    LLVMBasicBlockRef block = hot->ir.blocks[hot->dominators.order.items[i]];
    bool at_dispatch = is_dispatch(hot, block);
    LLVMValueRef next = block_count(hot, block) >= 1 ? LLVMGetLastInstruction(block) : NULL;
    for (LLVMValueRef value = next; value; value = next) {
      next = LLVMGetPreviousInstruction(value);
      if (!is_offset_pointer(value) && !(at_dispatch && is_cheap_arithmetic(value)))
        continue;
      if (is_worth_sinking(job, hot, value, uses_of(job, value))) {
        sink_to_uses(job, hot, value);
        sunk++;
      }
    }
  }
  return sunk;
}
