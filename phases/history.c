#include "phases/history.h"

// Where each group of clues begins.
enum {
  THIS_PASS = 0,
  PREVIOUS_PASS = THIS_PASS + KNOWN_PASS_COUNT,
  CHANGED_SINCE = PREVIOUS_PASS + KNOWN_PASS_COUNT,
  CHANGED_BEFORE = CHANGED_SINCE + KNOWN_PASS_COUNT,
  EARLIER_RUNS = CHANGED_BEFORE + KNOWN_PASS_COUNT,
  CHANGED_LAST_TIME = EARLIER_RUNS + MOST_RUNS + 1,
  NOTHING_SINCE,
  AFTER_INLINING,
};

static PassSet only(uint32_t pass) {
  return (PassSet)1 << pass;
}

void history_add(History *history, uint32_t pass, bool changed) {
  if (changed) {
    history->changers |= only(pass);
    for (uint32_t other = 0; other < KNOWN_PASS_COUNT; other++)
      history->changers_since[other] |= only(pass);
  }
  history->changers_since[pass] = 0;
  history->last_changed = (history->last_changed & ~only(pass)) | (changed ? only(pass) : 0);
  history->runs[pass] = MIN(history->runs[pass] + 1, MOST_RUNS);
  history->previous = pass;
}

static void add_clue(Clues *clues, uint32_t clue) {
  clues->items[clues->count++] = (uint16_t)clue;
}

static void add_set(Clues *clues, uint32_t group, PassSet set) {
  for (; set; set &= set - 1)
    add_clue(clues, group + (uint32_t)__builtin_ctzll(set));
}

void history_clues(const History *history, uint32_t pass, Clues *clues) {
  PassSet since = history->changers_since[pass];
  clues->count = 0;
  add_clue(clues, THIS_PASS + pass);
  add_clue(clues, PREVIOUS_PASS + history->previous);
  add_set(clues, CHANGED_SINCE, since);
  add_set(clues, CHANGED_BEFORE, history->changers & ~since);
  add_clue(clues, EARLIER_RUNS + history->runs[pass]);
  if (history->last_changed & only(pass))
    add_clue(clues, CHANGED_LAST_TIME);
  if (!since)
    add_clue(clues, NOTHING_SINCE);
  if (history->runs[PASS_FLOAT2INT] || pass == PASS_FLOAT2INT)
    add_clue(clues, AFTER_INLINING);
}
