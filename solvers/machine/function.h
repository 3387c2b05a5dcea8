// A function of machine code, as far as layout needs to know it. Blocks are numbered in their
// present order.
#ifndef PGOCO_SOLVERS_MACHINE_FUNCTION_H
#define PGOCO_SOLVERS_MACHINE_FUNCTION_H

#include "solvers/graph/graph.h"
#include "solvers/machine/block_facts.h"

// The scale of the whole program's profile.
typedef struct ProfileScale {
  double hot_count; // blocks that run at least this often make up 99% of all that runs
  double max_count;
  bool is_partial; // sampled or guessed, so that a count of zero proves little
  double total_count, function_count;
  double hot_blocks; // how many blocks reach `hot_count`
  double warm_count; // like `hot_count`, for 99.999%
} ProfileScale;

typedef struct MachineCode {
  Graph flow; // with counts
  const BlockFacts *facts;
  ProfileScale scale;
  bool can_split;

  // The target repairs its unwind tables only in blocks that come after the prologue.
  bool prologue_must_lead;
} MachineCode;

// A count below this rounds to "never ran".
#define NEVER 0.01

// 0 for a function that ran once, up to 1 for the one that holds the program's hottest block.
double heat_in_program(const Graph *flow, ProfileScale scale);

// How many runs of an instruction it takes to pay for adding one, if a hundredth more code is to
// save a hundredth of the work.
double price_of_instruction(ProfileScale scale);

// How many branches are taken if `flow` is laid out in `order`.
double taken_branches(Job *job, const Graph *flow, const uint32_t *order);

#endif
