// When the code of one function may run as part of another.
#ifndef PGOCO_PLUGIN_IR_INLINING_H
#define PGOCO_PLUGIN_IR_INLINING_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// Whether `callee`'s body is the one that will run, and means the same inside `caller`. This does
// not ask what the user wishes, as with noinline.
bool may_take_code_from(LLVMValueRef caller, LLVMValueRef callee);

#endif
