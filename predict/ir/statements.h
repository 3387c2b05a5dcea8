// Instructions as the words of a text, for the LSTM.
#ifndef PGOCO_PREDICT_IR_STATEMENTS_H
#define PGOCO_PREDICT_IR_STATEMENTS_H

#include "predict/ir/survey.h"

// A hash of the instruction without its names and constants, small enough to be exact as a float.
uint32_t statement_of(LLVMValueRef instruction);

// Fills in the passages of the two-way branch that ends `block`.
void read_passages(Job *job, const Survey *survey, uint32_t block, Branch *branch);

#endif
