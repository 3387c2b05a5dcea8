// Describes what a branch or a switch tests.
#ifndef PGOCO_PREDICT_IR_CONDITION_H
#define PGOCO_PREDICT_IR_CONDITION_H

#include "predict/ir/survey.h"

// The values that are compared first, without their casts. Either is null if it is a constant.
typedef struct Compared {
  LLVMValueRef left, right;
} Compared;

// Of a conditional branch or a switch.
Compared compared_by(LLVMValueRef terminator);

// For the way that a branch goes if its condition holds, or for any case of a switch.
Condition describe_condition(const Survey *survey, uint32_t block);

// The same for the other way.
Condition negated(Condition condition);

// An integer constant, within bounds that a float holds exactly. Zero for any other value.
float constant_value(LLVMValueRef value);

#endif
