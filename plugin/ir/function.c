#include "plugin/ir/function.h"

#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "solvers/graph/frequency.h"

// Successor 0 of an invoke or a callbr is where it returns to.
static bool is_indirect(LLVMValueRef terminator, uint32_t successor) {
  switch (LLVMGetInstructionOpcode(terminator)) {
  case LLVMBr:
  case LLVMSwitch:
    return false;
  case LLVMInvoke:
  case LLVMCallBr:
    return successor > 0;
  default:
    return true;
  }
}

static double default_weight(LLVMValueRef terminator, uint32_t successor) {
  return LLVMIsAInvokeInst(terminator) && successor > 0 ? 0 : 1;
}

static void add_edges(Job *job, const IrFunction *ir, uint32_t block, EdgeList *edges) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(ir->blocks[block]);
  uint32_t count = LLVMGetNumSuccessors(terminator);
  const double *weights = count > 1 ? branch_weights(job, terminator) : NULL;
  for (uint32_t i = 0; i < count; i++)
    PUSH(job, *edges,
         {block, ir_block_index(ir, LLVMGetSuccessor(terminator, i)),
          weights ? weights[i] : default_weight(terminator, i), is_indirect(terminator, i)});
}

IrFunction ir_function_read(Job *job, LLVMValueRef function) {
  uint32_t count = LLVMCountBasicBlocks(function);
  IrFunction ir = {.function = function, .blocks = NEW(job, LLVMBasicBlockRef, count)};
  LLVMGetBasicBlocks(function, ir.blocks);
  uint32_t *sizes = NEW(job, uint32_t, count);
  for (uint32_t block = 0; block < count; block++) {
    map_intern(job, &ir.block_index, (uintptr_t)ir.blocks[block], block);
    FOR_INSTRUCTIONS (instruction, ir.blocks[block])
      sizes[block]++;
  }
  EdgeList edges = {0};
  for (uint32_t block = 0; block < count; block++)
    add_edges(job, &ir, block, &edges);
  ir.branches = graph_build(job, (PgocoGraph){count, sizes, edges.count, edges.items});
  return ir;
}

Graph ir_function_flow(Job *job, const IrFunction *ir) {
  double count = assumed_entry_count(ir->function);
  return flow_solve(job, &ir->branches, count < 0 ? 1 : count);
}

void ir_function_reorder(const IrFunction *ir, const uint32_t *order) {
  for (uint32_t at = 1; at < ir->branches.node_count; at++)
    LLVMMoveBasicBlockAfter(ir->blocks[order[at]], ir->blocks[order[at - 1]]);
}
