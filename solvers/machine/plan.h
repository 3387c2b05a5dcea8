// What to do to a function of machine code: which blocks to copy, their order, where the cold
// section begins, and what to align. A plan is made whole and checked before any of it is applied.
#ifndef PGOCO_SOLVERS_MACHINE_PLAN_H
#define PGOCO_SOLVERS_MACHINE_PLAN_H

#include "options/options.h"
#include "solvers/machine/function.h"

enum { CACHE_LINE_BYTES = 64 };

// A new block, which takes over the edge from `predecessor` to `original`. Either may be an earlier
// copy. Copies are numbered on from the function's own blocks.
typedef struct BlockCopy {
  uint32_t original;
  uint32_t predecessor;
} BlockCopy;

typedef struct Plan {
  const MachineCode *code;
  const Options *options;

  LIST(BlockCopy) copies;
  Graph flow;        // of all blocks and copies, with direct edges only
  BlockFacts *facts; // likewise
  uint32_t *order;
  uint32_t first_cold; // the position where the cold section begins; node_count if there is none

  // For each block, the most padding to spend on starting it at a cache line. Null if LLVM's
  // alignment is to stay.
  uint8_t *max_padding;

  bool changes_order;
  double taken_before, taken_after;
} Plan;

// A plan that changes nothing.
Plan plan_begin(Job *job, const MachineCode *code, const Options *options);

// The steps, which plugin/steps.def lists. Each returns how many blocks it touched.
uint32_t plan_order(Job *job, Plan *plan);
uint32_t plan_copies(Job *job, Plan *plan);
uint32_t plan_order_of_copies(Job *job, Plan *plan);
uint32_t plan_split(Job *job, Plan *plan);
uint32_t plan_prologue(Job *job, Plan *plan);
uint32_t plan_alignment(Job *job, Plan *plan);

// Sums the plan up and validates it.
void plan_finish(Job *job, Plan *plan);

// Fails the job if applying `plan` could break the program.
void plan_validate(Job *job, const Plan *plan);

// The blocks that ran, in the plan's order: the instance that the block solver is given.
Graph plan_instance(Job *job, const Plan *plan);

// For each block, whether it may be entered with a frame, without one, or both.
enum { WITHOUT_FRAME = 1, WITH_FRAME = 2 };
const uint8_t *frames_on_entry(Job *job, const Plan *plan);

// Rules that the steps and the validator share.
bool must_stay_hot(const Plan *plan, uint32_t block);
const bool *possible_openers(Job *job, const Plan *plan, const bool *is_cold);
uint32_t first_block_with_frame(Job *job, const Plan *plan, uint32_t *prologue);

#endif
