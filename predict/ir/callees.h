// What the attributes and names of a module's functions tell about calls to them.
#ifndef PGOCO_PREDICT_IR_CALLEES_H
#define PGOCO_PREDICT_IR_CALLEES_H

#include "predict/branch.h"
#include "support/map.h"

#include <llvm-c/Types.h>

typedef struct Callee {
  Tally call; // what one call adds to a tally
  bool allocates, compares;
} Callee;

typedef struct Callees {
  Map index;
  LIST(Callee) all;
} Callees;

Callees survey_callees(Job *job, LLVMModuleRef module);

// Null if the call is not to a function of the module, by name.
const Callee *callee_of(const Callees *callees, LLVMValueRef call);

#endif
