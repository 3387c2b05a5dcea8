// Where an instruction's value is needed. A phi needs it at the end of the block that it names.
#ifndef PGOCO_PLUGIN_STEPS_REGISTERS_USES_H
#define PGOCO_PLUGIN_STEPS_REGISTERS_USES_H

#include "plugin/subjects/hot_function.h"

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

// The unlikely edge on which a phi needs the value, if that edge could have a block of its own.
const Edge *side_exit_of(const HotFunction *hot, Use use);

// Like `copy_to_other_blocks`, once each such edge has its block.
void sink_to_uses(Job *job, HotFunction *hot, LLVMValueRef value);

#endif
