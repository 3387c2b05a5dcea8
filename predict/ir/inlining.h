// Tells the inliner which calls are predicted to be hot, and which cold.
#ifndef PGOCO_PREDICT_IR_INLINING_H
#define PGOCO_PREDICT_IR_INLINING_H

#include "predict/ir/weights.h"

// Whether there is anything to tell it about this function.
bool has_inlining_choices(LLVMValueRef function);

uint32_t advise_inliner(Job *job, const Survey *survey, const Predictor *predictor);

#endif
