// The passes that phase ordering chooses from.
#ifndef PGOCO_PHASES_MOVES_H
#define PGOCO_PHASES_MOVES_H

#include "support/job.h"

// In the order in which `search` and `predict` consider them.
typedef enum MoveId {
  SROA,
  EARLY_CSE,
  INSTCOMBINE,
  SIMPLIFYCFG,
  MERGEFUNC,
  GLOBALOPT,
  IROUTLINER,
  DEFAULT_OZ,
  GVN_HOIST,
  GVN_SINK,
  SLP_VECTORIZER,
  SPECULATIVE_EXECUTION,
  GVN,
  CORRELATED_PROPAGATION,
  DSE,
  IPSCCP,
  INLINE,
  JUMP_THREADING,
  LOOP_ROTATE,
  ADCE,
  MOVE_COUNT
} MoveId;

typedef enum MoveRole {
  TIDIES,  // is cheap, and clears up after the others
  SHRINKS, // has work to do on optimised code too
  OPENS,   // is dear, and is for code that is not optimised yet: `predict` runs it once
  GAMBLES, // seldom gains, so `predict` leaves it out
} MoveRole;

// What the conditions of `predict` can ask about the code.
typedef enum Trait {
  HAS_STACK_SLOTS = 1 << 0,
  HAS_BRANCHES = 1 << 1,
  HAS_JOINS = 1 << 2,
  HAS_RUNS_OF_STORES = 1 << 3,
  HAS_LONG_BLOCKS = 1 << 4,
  HAS_TWINS = 1 << 5, // two functions with the very same features
  HAS_UNSPLIT_COROUTINES = 1 << 6,
} Trait;

typedef struct PhaseMove {
  const char *name;     // that of its MoveId
  const char *pipeline; // as for `opt -passes=`
  MoveRole role;
  unsigned condition; // the traits that the code must have
  bool costs_bytes;   // on optimised code it trades instructions of IR for longer machine code
} PhaseMove;

const PhaseMove *move_at(MoveId id);

typedef LIST(MoveId) MoveList;

const char *moves_as_pipeline(Job *job, MoveList moves);

// The name and pipeline of each move, a line each, for the training of the fixed order.
const char *move_listing(Job *job);

#endif
