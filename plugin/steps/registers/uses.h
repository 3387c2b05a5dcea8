// Where an instruction's value is needed. A phi needs it at the end of the block that it names.
#ifndef PGOCO_PLUGIN_STEPS_REGISTERS_USES_H
#define PGOCO_PLUGIN_STEPS_REGISTERS_USES_H

#include "support/job.h"

#include <llvm-c/Types.h>

typedef struct Use {
  LLVMValueRef user;
  unsigned operand;
} Use;

typedef LIST(Use) Uses;

Uses uses_of(Job *job, LLVMValueRef value);

LLVMBasicBlockRef block_of(Use use);

// Gives each use outside the value's own block a copy of it, and erases it if no use is left. Those
// blocks must have room for code.
void copy_to_other_blocks(Job *job, LLVMValueRef value);

#endif
