// What a plan must know of machine blocks and their instructions.
#ifndef PGOCO_SOLVERS_MACHINE_BLOCK_FACTS_H
#define PGOCO_SOLVERS_MACHINE_BLOCK_FACTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct BlockFacts {
  uint32_t alignment; // in bytes
  bool is_landing_pad;
  bool is_address_taken;
  bool is_in_asm_goto;    // holds an asm goto, or is a target of one
  bool has_code;          // is sure to take up at least one byte
  bool has_prologue;      // holds some of the code that sets up the frame
  bool has_epilogue;      // or that takes it down
  bool has_plain_branch;  // ends in branches that LLVM can rewrite
  bool has_indirect_jump; // through a jump table or a computed goto
  bool can_copy;
  bool can_be_cold; // the target allows it in another section
} BlockFacts;

typedef struct FrameFacts {
  bool needs_frame;
  bool returns; // or ends in a tail call
  bool has_plain_branch;
  bool can_copy;
  bool can_follow_prologue; // which overwrites nothing that it needs
} FrameFacts;

// A bit for each general register, by its DWARF number.
typedef uint16_t RegisterSet;

// Of one instruction.
typedef struct RegisterUse {
  RegisterSet live_after;
  RegisterSet fixed; // it needs or overwrites just these, and no others would do
  bool is_terminator;
  bool is_move; // of a whole value, and nothing else
  uint8_t to, from;
} RegisterUse;

typedef struct BlockRegisters {
  RegisterSet live_in;
  bool has_plain_branch;
  bool is_delicate; // its registers must stay as they are
} BlockRegisters;

#endif
