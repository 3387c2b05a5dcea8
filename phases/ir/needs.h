// What a function's profile and pragmas say about how well it must be optimised.
#ifndef PGOCO_PHASES_IR_NEEDS_H
#define PGOCO_PHASES_IR_NEEDS_H

#include "options/options.h"
#include "solvers/machine/function.h"

#include <llvm-c/Types.h>

typedef enum Need {
  NEED_UNKNOWN, // there is no profile to tell
  NEED_LITTLE,  // it is not hot
  NEED_ALL,     // it is hot, or the user has asked for something
} Need;

Need function_need(Job *job, LLVMValueRef function, const Options *options, ProfileScale scale);

#endif
