// A seeded generator (SplitMix64), so that the same input always gives the same result.
#ifndef PGOCO_SUPPORT_RANDOM_H
#define PGOCO_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct Random {
  uint64_t state;
} Random;

// Spreads every bit of `x` over the whole word; it also serves as a hash.
static inline uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return x ^ x >> 31;
}

static inline uint64_t random_bits(Random *random) {
  return scramble(random->state += 0x9e3779b97f4a7c15U);
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)((random_bits(random) >> 32) * bound >> 32);
}

// Strictly between 0 and 1.
static inline double random_fraction(Random *random) {
  return ((double)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

static inline void random_shuffle(Random *random, uint32_t *items, uint32_t count) {
  for (; count > 1; count--) {
    uint32_t chosen = random_below(random, count);
    uint32_t item = items[chosen];
    items[chosen] = items[count - 1];
    items[count - 1] = item;
  }
}

#endif
