// Runs LLVM's passes on a module, with what two of them need to be sound.
#ifndef PGOCO_PHASES_IR_CAREFUL_PASSES_H
#define PGOCO_PHASES_IR_CAREFUL_PASSES_H

#include "phases/moves.h"

#include <llvm-c/TargetMachine.h>

typedef struct Code {
  LLVMModuleRef module;
  LLVMTargetMachineRef target; // null if the module names none that this LLVM has
} Code;

// As plain `opt` would.
void run_stock(Job *job, const Code *code, MoveId move);

void run_carefully(Job *job, const Code *code, MoveId move);

#endif
