// Without a profile, LLVM's inliner heeds branch weights only to spare rare calls. So those weights
// are written now, and frequent calls get a higher threshold directly. All other branches wait for
// the second stage, which sees them in their final context. So do the exits of loops, from whose
// weights the vectoriser would conclude that most loops are too short for it.
#include "predict/ir/inlining.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "solvers/graph/frequency.h"

// The share of its function's runs below which the inliner calls a block cold.
static const double RARE = 0.02;

// Runs of a call for each run of its function.
static const double FREQUENT = 1.5;

// The inlining threshold of a frequent call; -O2 has 225. A much higher one would do nothing, as
// the inliner gives up on a callee soon above this, whatever the call asks for.
static const char FREQUENT_THRESHOLD[] = "550";

static bool is_inlinable_call(LLVMValueRef instruction) {
  if (!LLVMIsACallInst(instruction) && !LLVMIsAInvokeInst(instruction))
    return false;
  LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(instruction));
  return callee && !LLVMIsDeclaration(callee);
}

bool has_inlining_choices(LLVMValueRef function) {
  if (has_attribute(function, "optsize") || has_attribute(function, "minsize"))
    return false;
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (instruction, block)
      if (is_inlinable_call(instruction))
        return true;
  return false;
}

static bool has_rare_way(const Survey *survey, uint32_t block, const double *weights) {
  uint32_t loop = survey->loops.innermost[block];
  FOR_OUT_EDGES (edge, &survey->graph, block)
    if (loop != NONE && !loop_contains(&survey->loops, loop, edge->to))
      return false;
  return LLVMIsABranchInst(LLVMGetBasicBlockTerminator(survey->ir.blocks[block])) &&
         MIN(weights[0], weights[1]) < RARE * TOTAL_WEIGHT;
}

static uint32_t favour_calls(LLVMBasicBlockRef block) {
  uint32_t changes = 0;
  FOR_INSTRUCTIONS (instruction, block)
    if (is_inlinable_call(instruction)) {
      set_string_attribute(instruction, "function-inline-threshold", FREQUENT_THRESHOLD);
      changes++;
    }
  return changes;
}

uint32_t advise_inliner(Job *job, const Survey *survey, const Predictor *predictor) {
  const IrFunction *ir = &survey->ir;
  uint32_t count = ir->branches.node_count;
  const double **weights = NEW(job, const double *, count);
  EdgeList edges = {0};
  for (uint32_t block = 0; block < count; block++) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(ir->blocks[block]);
    weights[block] = estimate_weights(job, survey, block, predictor);
    if (weights[block])
      for (uint32_t i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        PUSH(job, edges,
             {block, ir_block_index(ir, LLVMGetSuccessor(terminator, i)), weights[block][i]});
    else
      FOR_OUT_EDGES (edge, &ir->branches, block)
        PUSH(job, edges, *edge);
  }
  Graph branches =
      graph_build(job, (PgocoGraph){count, ir->branches.size, edges.count, edges.items});
  const double *runs = flow_solve(job, &branches, 1).count;

  uint32_t changes = 0;
  for (uint32_t block = 0; block < count; block++) {
    if (weights[block] && has_rare_way(survey, block, weights[block])) {
      set_branch_weights(job, LLVMGetBasicBlockTerminator(ir->blocks[block]), weights[block]);
      changes++;
    }
    if (runs[block] >= FREQUENT)
      changes += favour_calls(ir->blocks[block]);
  }
  return changes;
}
