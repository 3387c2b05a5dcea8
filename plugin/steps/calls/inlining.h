// What the steps that move code between functions must know.
#ifndef PGOCO_PLUGIN_STEPS_CALLS_INLINING_H
#define PGOCO_PLUGIN_STEPS_CALLS_INLINING_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// Whether `callee`'s body is the one that will run, and means the same inside `caller`. This does
// not ask what the user wishes, as with noinline.
bool may_take_code_from(LLVMValueRef caller, LLVMValueRef callee);

// A call to an intrinsic that yields no code, and that a copy of its block can do without.
bool is_only_a_hint(LLVMValueRef instruction);

// Whether only jumps and instructions that may come to nothing lie between the call and a return.
// It is no invoke.
bool is_followed_by_return(LLVMValueRef call);

#endif
