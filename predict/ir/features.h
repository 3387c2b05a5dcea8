// Turns a branch of IR into what the predictors read. Training and compiling both come through
// here.
#ifndef PGOCO_PREDICT_IR_FEATURES_H
#define PGOCO_PREDICT_IR_FEATURES_H

#include "predict/ir/survey.h"

typedef struct IrBranch {
  Branch branch;
  uint32_t *way_of; // for each successor; the cases of a switch that lead to one place are one way
} IrBranch;

// A conditional branch, or a switch with cases.
bool is_choice(LLVMValueRef terminator);

// `block` must end in a choice.
IrBranch describe_branch(Job *job, const Survey *survey, uint32_t block);

#endif
