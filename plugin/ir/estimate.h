// Lets a function whose branches were predicted pass for one with a profile.
//
// It gets no entry count, for LLVM would take that as measured and shrink what seems cold.
#ifndef PGOCO_PLUGIN_IR_ESTIMATE_H
#define PGOCO_PLUGIN_IR_ESTIMATE_H

#include "plugin/ir/profile.h"

// A function that has a profile is never estimated, whatever gaps were filled in it.
void mark_estimated(LLVMValueRef function);
bool is_estimated(LLVMValueRef function);

// An estimated function that is sure to be hot, so that every step works on it. It is told what
// counts as hot there.
void mark_estimated_interpreter(LLVMValueRef function, double hot_runs_per_entry);
bool is_estimated_interpreter(LLVMValueRef function);

// As `entry_count` and `profile_scale`, but made up for an estimated function.
double assumed_entry_count(LLVMValueRef function);
ProfileScale function_scale(Job *job, LLVMValueRef function);

#endif
