#include "plugin/steps/registers/uses.h"

#include "plugin/ir/module.h"
#include "plugin/shim/shim.h"

Uses uses_of(Job *job, LLVMValueRef value) {
  Uses uses = {0};
  FOR_USES (use, value)
    PUSH(job, uses, {LLVMGetUser(use), shim_operand_number(use)});
  return uses;
}

// The instruction before which a use needs its value.
static LLVMValueRef place_of(Use use) {
  return LLVMIsAPHINode(use.user)
             ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(use.user, use.operand))
             : use.user;
}

LLVMBasicBlockRef block_of(Use use) {
  return LLVMGetInstructionParent(place_of(use));
}

static bool may_repeat_a_target(LLVMValueRef terminator) {
  unsigned count = LLVMGetNumSuccessors(terminator);
  return count > 2 ||
         (count == 2 && LLVMGetSuccessor(terminator, 0) == LLVMGetSuccessor(terminator, 1));
}

// A phi may name one block twice, and must then have one value for it. So this may replace others
// of the value's uses too.
static void replace_use(Use use, LLVMValueRef copy) {
  LLVMSetOperand(use.user, use.operand, copy);
  if (LLVMIsAPHINode(use.user) && may_repeat_a_target(place_of(use)))
    for (unsigned i = 0; i < LLVMCountIncoming(use.user); i++)
      if (LLVMGetIncomingBlock(use.user, i) == block_of(use))
        LLVMSetOperand(use.user, i, copy);
}

void copy_to_other_blocks(Job *job, LLVMValueRef value) {
  Uses uses = uses_of(job, value);
  FOR_EACH (use, uses)
    if (block_of(*use) != LLVMGetInstructionParent(value) &&
        LLVMGetOperand(use->user, use->operand) == value)
      replace_use(*use, copy_before(value, place_of(*use)));
  if (!LLVMGetFirstUse(value))
    shim_erase(value);
}

const Edge *side_exit_of(const HotFunction *hot, Use use) {
  return LLVMIsAPHINode(use.user)
             ? side_exit(hot, block_of(use), LLVMGetInstructionParent(use.user))
             : NULL;
}

void sink_to_uses(Job *job, HotFunction *hot, LLVMValueRef value) {
  Uses uses = uses_of(job, value);
  FOR_EACH (use, uses)
    if (side_exit_of(hot, *use))
      PUSH(job, hot->edges_to_split, side_exit_of(hot, *use));
  split_edges(job, hot);
  copy_to_other_blocks(job, value);
}
