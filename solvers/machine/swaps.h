// Removes moves from allocated code by letting two registers swap their roles for a stretch.
//
//     mov  %r9, %r15                   test ...
//     test ...                         je   cold      # cold: mov %r9, %r15; call; mov %r15, %r9
//     je   cold   # which calls   =>   mov  %rax, (%r9)
//     mov  %rax, (%r15)
//     mov  %r15, %r9
//
// A move whose source dies vanishes if the swap holds on just one side of it. The stretch grows
// from such a move for as long as either register is live. Where it meets a cold edge, or an
// instruction that needs a certain register, new moves put the values back.
#ifndef PGOCO_SOLVERS_MACHINE_SWAPS_H
#define PGOCO_SOLVERS_MACHINE_SWAPS_H

#include "solvers/graph/graph.h"
#include "solvers/machine/block_facts.h"

typedef struct AllocatedCode {
  Graph flow; // with counts; sizes count instructions
  const BlockRegisters *blocks;
  const RegisterUse *instructions; // block after block
  RegisterSet scratch;             // those that a function need not keep
} AllocatedCode;

typedef struct Renaming {
  uint32_t instruction;
  bool inputs, outputs;
} Renaming;

typedef struct Move {
  uint8_t to, from;
} Move;

// Moves that go on an edge, or else into a block before its instruction `position`.
typedef struct Repair {
  const Edge *edge;
  uint32_t block, position;
  bool begins_swap;
  Move moves[3];
  uint32_t move_count;
} Repair;

typedef struct Swap {
  uint8_t first, second;
  LIST(Renaming) renamings;
  IndexList entered_blocks; // that begin with the swap in force
  LIST(Repair) repairs;
  double gain; // in instructions run
} Swap;

typedef LIST(Swap) Swaps;

// No two touch the same register in the same place, so they may be applied in any order. Each new
// instruction must save `price` runs of one.
Swaps find_swaps(Job *job, const AllocatedCode *code, double price);

#endif
