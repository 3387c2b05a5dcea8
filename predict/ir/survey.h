// All that is worked out once for a function, before any of its branches is described.
//
// A block that only jumps on is looked through. Profiling puts such blocks on edges, and a branch
// must look the same to training, which sees them, as to the compiler, which does not.
#ifndef PGOCO_PREDICT_IR_SURVEY_H
#define PGOCO_PREDICT_IR_SURVEY_H

#include "plugin/ir/function.h"
#include "predict/ir/callees.h"
#include "solvers/graph/loops.h"

typedef struct BlockSurvey {
  Tally own, dominated, loop; // the last is of the loop that the block heads
  uint32_t destination;       // the block itself, or where it leads if it only jumps on
  uint32_t position;          // among the blocks that do more than that
  uint32_t forward_predecessors;
  uint32_t steps_to_return, steps_to_repeat; // NONE if there is no way
  uint32_t loop_exits, latch;                // of the loop that the block heads
  LLVMValueRef result; // the integer or null pointer returned if the next block is the last
} BlockSurvey;

typedef struct Survey {
  const Callees *callees;
  IrFunction ir;
  BlockSurvey *blocks;
  Graph graph;
  Dominators dominators, post_dominators;
  Loops loops;
} Survey;

Survey survey_function(Job *job, LLVMValueRef function, const Callees *callees);

static inline uint32_t survey_destination(const Survey *survey, LLVMBasicBlockRef block) {
  return survey->blocks[ir_block_index(&survey->ir, block)].destination;
}

#endif
