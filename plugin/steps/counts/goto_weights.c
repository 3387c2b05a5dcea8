// A front-end profile (-fprofile-instr-use) leaves computed gotos without weights, so LLVM takes
// all handlers of an interpreter to be equally hot.
//
// Before any optimisation, the weights of a branch are raw counts. The first branch that a handler
// reaches therefore tells how often the handler ran. A handler that has no branch of its own is
// short, and short handlers are the common ones, so it counts as the mean of the others.
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/steps.h"
#include "plugin/visit.h"

enum { MAX_BLOCKS_FOLLOWED = 64 };

// Negative if a join or the handler's end comes before any weights.
static double handler_count(Job *job, const IrFunction *ir, LLVMBasicBlockRef block) {
  for (uint32_t followed = 0; followed < MAX_BLOCKS_FOLLOWED; followed++) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    uint32_t index = ir_block_index(ir, block);
    if (LLVMGetNumSuccessors(terminator) > 1)
      return branch_weights(job, terminator) ? graph_weight_out(&ir->branches, index) : -1;
    if (LLVMGetNumSuccessors(terminator) == 0)
      break;
    block = LLVMGetSuccessor(terminator, 0);
    if (graph_in_degree(&ir->branches, ir_block_index(ir, block)) > 1)
      break;
  }
  return -1;
}

static bool weigh(Job *job, const IrFunction *ir, LLVMValueRef jump) {
  uint32_t count = LLVMGetNumSuccessors(jump);
  double *weights = NEW(job, double, count);
  Map first_mention = {0};
  double sum = 0;
  uint32_t known = 0;
  for (uint32_t i = 0; i < count; i++) {
    LLVMBasicBlockRef handler = LLVMGetSuccessor(jump, i);
    if (map_intern(job, &first_mention, (uintptr_t)handler, i) != i)
      continue;
    weights[i] = handler_count(job, ir, handler);
    sum += MAX(weights[i], 0);
    known += weights[i] >= 0;
  }
  if (!known)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (weights[i] < 0)
      weights[i] = sum / known;
  set_branch_weights(job, jump, weights);
  return true;
}

// Clang gathers all of a function's computed gotos in one indirectbr.
uint32_t weigh_computed_gotos(Job *job, LLVMValueRef function) {
  FOR_BLOCKS (block, function) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    if (LLVMIsAIndirectBrInst(terminator) && !branch_weights(job, terminator)) {
      if (!KEEPS_GOTO_WEIGHTS_VALID) {
        remark_left_out(STEP_GOTO_WEIGHTS, function, "it needs LLVM 22");
        return 0;
      }
      IrFunction ir = ir_function_read(job, function);
      return weigh(job, &ir, terminator);
    }
  }
  return 0;
}
