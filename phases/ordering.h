// Phase ordering for size: which passes to run, in what order, to leave the fewest instructions.
//
// The four policies are those of Palumbo, Polito, Tesone and Ducasse, "Ordering Optimisations in
// Meta-Compilation of Primitive Methods" (2022), with LLVM's passes as the moves.
#ifndef PGOCO_PHASES_ORDERING_H
#define PGOCO_PHASES_ORDERING_H

#include "options/options.h"
#include "phases/moves.h"

// The code to shrink. A size counts instructions.
typedef struct Subject {
  void *code;
  uint64_t size;
  uint64_t (*apply)(Job *job, void *code, MoveId move);
  // The size after the moves, or UINT64_MAX to rule them out. It leaves the code as it is.
  uint64_t (*try_out)(Job *job, void *code, MoveList moves);
  unsigned (*traits)(Job *job, void *code);
} Subject;

typedef struct PhaseOrder {
  MoveList steps;
  uint32_t steps_to_converge; // the later steps left the size as it was
  uint64_t size;
} PhaseOrder;

typedef enum Policy { POLICY_PREDICT, POLICY_MANUAL, POLICY_SEARCH, POLICY_FIXED } Policy;
typedef enum Pick { PICK_BEST, PICK_FIRST, PICK_LAST } Pick;

const char *policy_name(uint32_t index);
const char *pick_name(uint32_t index);

// Shrinks unoptimised code under the options' policy.
PhaseOrder order_phases(Job *job, const Subject *subject, const Options *options);

// `predict` for a build: the compiler's own pipeline has run, and what counts is bytes.
PhaseOrder order_last_phases(Job *job, const Subject *subject, const Options *options);

#endif
