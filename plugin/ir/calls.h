// The calls that IR makes.
#ifndef PGOCO_PLUGIN_IR_CALLS_H
#define PGOCO_PLUGIN_IR_CALLS_H

#include "support/job.h"

#include <llvm-c/Types.h>

bool is_call(LLVMValueRef instruction);

// The function that a call names, through any aliases; null for an indirect call or an intrinsic.
LLVMValueRef direct_callee(LLVMValueRef call);

// The key of a target whose address matched no function of the profile.
enum { UNKNOWN_TARGET = 0 };

// A profile knows the target of an indirect call only by a hash of its name.
typedef struct CallTarget {
  uint64_t profile_key;
  double count;
  double share; // of all the calls made here
} CallTarget;

typedef LIST(CallTarget) CallTargets;

// None if the instruction has no value profile of call targets.
CallTargets indirect_targets(Job *job, LLVMValueRef instruction);

// `total` is the count of all its runs. The targets' shares are not read, and the likeliest is
// first.
void set_indirect_targets(Job *job, LLVMValueRef call, CallTargets targets, double total);

// Whether anything but a direct call uses the function.
bool is_address_taken(LLVMValueRef function);

bool calls_itself(LLVMValueRef function);

// Or any other function that may return twice, such as vfork or __builtin_setjmp.
bool calls_setjmp(LLVMValueRef function);

#endif
