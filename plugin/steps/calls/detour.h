// Makes room for other ways to do a call's work.
//
//     before                head:  before     (it has no terminator yet)
//     r = call       =>            r1 = call; goto join
//     after                 join:  r = phi(r1, ...); after
#ifndef PGOCO_PLUGIN_STEPS_CALLS_DETOUR_H
#define PGOCO_PLUGIN_STEPS_CALLS_DETOUR_H

#include <llvm-c/Types.h>

typedef struct Detour {
  LLVMBasicBlockRef head, join;
  LLVMValueRef result; // the phi; null if the call has no result
} Detour;

Detour open_detour(LLVMValueRef call);

// What the builder makes from now on has the source line of `instruction`.
void take_location(LLVMBuilderRef builder, LLVMValueRef instruction);

#endif
