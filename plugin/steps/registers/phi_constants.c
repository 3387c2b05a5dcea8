// Takes the loading of constants off hot paths.
//
// A constant that flows into a phi costs an instruction at the end of the block it comes from,
// whichever way that block then branches. Two cases need not pay that:
//
// - The edge is taken only when some variable equals the constant, which is how the optimiser came
//   by it. If that variable is a phi too, the two can share a register.
// - The edge is the less likely way out. In a block of its own, the constant is loaded only then.
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

// The variable that equals `constant` whenever `from` branches to `to`, or null.
static LLVMValueRef variable_equal_to(LLVMValueRef constant, LLVMBasicBlockRef from,
                                      LLVMBasicBlockRef to) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(from);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) ||
      LLVMGetSuccessor(branch, 0) == LLVMGetSuccessor(branch, 1))
    return NULL;
  LLVMValueRef test = LLVMIsAICmpInst(LLVMGetCondition(branch));
  LLVMIntPredicate equal = LLVMGetSuccessor(branch, 0) == to ? LLVMIntEQ : LLVMIntNE;
  if (!test || LLVMGetICmpPredicate(test) != equal || LLVMGetOperand(test, 1) != constant)
    return NULL;
  return LLVMGetOperand(test, 0);
}

static bool move_constant(Job *job, HotFunction *hot, LLVMValueRef phi, unsigned incoming) {
  LLVMValueRef constant = LLVMGetIncomingValue(phi, incoming);
  LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, incoming);
  LLVMBasicBlockRef to = LLVMGetInstructionParent(phi);
  const Edge *edge = side_exit(hot, from, to);
  LLVMValueRef variable = variable_equal_to(constant, from, to);
  if (edge)
    PUSH(job, hot->edges_to_split, edge);
  else if (variable && is_simple_constant(constant) && LLVMIsAPHINode(variable))
    LLVMSetOperand(phi, incoming, variable);
  else
    return false;
  return true;
}

uint32_t move_phi_constants(Job *job, HotFunction *hot) {
  uint32_t moved = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    FOR_PHIS (phi, hot->ir.blocks[block])
      for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMIsAConstant(LLVMGetIncomingValue(phi, i)) &&
            !LLVMIsUndef(LLVMGetIncomingValue(phi, i)))
          moved += move_constant(job, hot, phi, i);
  split_edges(job, hot);
  return moved;
}
