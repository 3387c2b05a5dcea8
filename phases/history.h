// What the passes have done to a function since its present run of function passes began, and the
// clues that this gives to whether the next one will change it.
#ifndef PGOCO_PHASES_HISTORY_H
#define PGOCO_PHASES_HISTORY_H

#include "phases/pipeline.h"

// A set of known passes.
typedef uint64_t PassSet;

// Zero is the history in which nothing has run.
typedef struct History {
  PassSet changers;                         // all that have changed the function
  PassSet changers_since[KNOWN_PASS_COUNT]; // since each pass last ran
  PassSet last_changed;                     // those whose latest run changed it
  uint8_t runs[KNOWN_PASS_COUNT];
  uint32_t previous;
} History;

void history_add(History *history, uint32_t pass, bool changed);

// A clue is the number of a fact that holds, such as "gvn has changed the function since this pass
// last ran". It is the network's input of that number being 1.
enum { MOST_RUNS = 5, CLUE_COUNT = (4 * KNOWN_PASS_COUNT) + MOST_RUNS + 4 };

typedef struct Clues {
  uint16_t items[CLUE_COUNT];
  uint32_t count;
} Clues;

void history_clues(const History *history, uint32_t pass, Clues *clues);

#endif
