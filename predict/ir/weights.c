#include "predict/ir/weights.h"

#include "plugin/ir/module.h"
#include "predict/ir/condition.h"
#include "predict/ir/features.h"
#include "predict/ir/statements.h"

#include <string.h>

// What __builtin_expect is until LLVM turns it into weights.
static bool is_expectation(LLVMValueRef value) {
  size_t length = 0;
  return value && LLVMIsAIntrinsicInst(value) &&
         strncmp(LLVMGetValueName2(LLVMGetCalledValue(value), &length), "llvm.expect.",
                 strlen("llvm.expect.")) == 0;
}

bool is_open(LLVMValueRef terminator) {
  return is_choice(terminator) && !has_metadata(terminator, "prof") &&
         !has_metadata(terminator, "unpredictable") &&
         !is_expectation(compared_by(terminator).left);
}

double *estimate_weights(Job *job, const Survey *survey, uint32_t block,
                         const Predictor *predictor) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(survey->ir.blocks[block]);
  if (!is_open(terminator))
    return NULL;
  uint32_t count = LLVMGetNumSuccessors(terminator);
  double *weights = NEW(job, double, count);
  JobMark scratch = job_mark(job);
  IrBranch described = describe_branch(job, survey, block);
  if (predictor->reads_passages && !described.branch.is_switch)
    read_passages(job, survey, block, &described.branch);
  const double *shares = predict(job, predictor, &described.branch);
  for (uint32_t i = 0; shares && i < count; i++) {
    uint32_t way = described.way_of[i];
    weights[i] = TOTAL_WEIGHT * shares[way] / described.branch.ways.items[way].own.cases;
  }
  job_release(job, scratch);
  return shares ? weights : NULL;
}
