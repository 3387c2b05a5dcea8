// Estimated weights for the branches of IR.
#ifndef PGOCO_PREDICT_IR_WEIGHTS_H
#define PGOCO_PREDICT_IR_WEIGHTS_H

#include "predict/ir/survey.h"
#include "predict/predictor.h"

// What the estimated weights of a branch add up to.
#define TOTAL_WEIGHT 0x1p20

// A choice of which neither a profile nor the programmer has said anything.
bool is_open(LLVMValueRef terminator);

// One for each successor of `block`. Null if its branch is not open, or if the predictor has no
// view.
double *estimate_weights(Job *job, const Survey *survey, uint32_t block,
                         const Predictor *predictor);

#endif
