// Finds the loop of an interpreter by its shape alone.
#ifndef PGOCO_PREDICT_IR_INTERPRETERS_H
#define PGOCO_PREDICT_IR_INTERPRETERS_H

#include "support/job.h"

#include <llvm-c/Types.h>

// Whether it has a dispatch with many handlers.
bool looks_like_interpreter(LLVMValueRef function);

// Once its branches have weights: declares its handlers hot.
void estimate_interpreter_heat(Job *job, LLVMValueRef function);

#endif
