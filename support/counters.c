// Open addressing, where a slot of value zero is free.
#include "support/counters.h"

#include "support/random.h"

typedef struct Counter {
  uint64_t key;
  int64_t value;
} Counter;

Counters counters_new(Job *job, size_t most) {
  size_t capacity = 2;
  while (capacity < most + most / 2 + 1)
    capacity *= 2;
  return (Counters){NEW(job, Counter, capacity), capacity - 1};
}

// Moves up the counters that a search would no longer find across the hole.
static void close_hole(Counters *counters, size_t hole) {
  Counter *slots = counters->slots;
  size_t mask = counters->mask;
  for (size_t at = (hole + 1) & mask; slots[at].value != 0; at = (at + 1) & mask)
    if (((at - scramble(slots[at].key)) & mask) >= ((at - hole) & mask)) {
      slots[hole] = slots[at];
      slots[at].value = 0;
      hole = at;
    }
}

int64_t counters_add(Counters *counters, uint64_t key, int64_t amount) {
  size_t at = scramble(key) & counters->mask;
  while (counters->slots[at].value != 0 && counters->slots[at].key != key)
    at = (at + 1) & counters->mask;
  int64_t before = counters->slots[at].value;
  counters->slots[at] = (Counter){key, before + amount};
  if (before != 0 && before + amount == 0)
    close_hole(counters, at);
  return before;
}
