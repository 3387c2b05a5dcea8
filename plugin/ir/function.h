// A function of IR as a graph.
#ifndef PGOCO_PLUGIN_IR_FUNCTION_H
#define PGOCO_PLUGIN_IR_FUNCTION_H

#include "solvers/graph/graph.h"
#include "support/map.h"

#include <llvm-c/Types.h>

// For solvers that think in bytes.
enum { BYTES_PER_INSTRUCTION = 4 };

typedef struct IrFunction {
  LLVMValueRef function;
  LLVMBasicBlockRef *blocks; // in their present order
  Map block_index;
  Graph branches; // sizes count instructions; a branch without weights goes each way alike
} IrFunction;

IrFunction ir_function_read(Job *job, LLVMValueRef function);

// The branches with exact counts. A function without a profile is entered once.
Graph ir_function_flow(Job *job, const IrFunction *ir);

// `order` begins with the entry.
void ir_function_reorder(const IrFunction *ir, const uint32_t *order);

static inline uint32_t ir_block_index(const IrFunction *ir, LLVMBasicBlockRef block) {
  return map_get(&ir->block_index, (uintptr_t)block);
}

#endif
