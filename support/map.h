// A hash map from 64-bit keys (numbers, pairs of indices, pointers) to indices. Zero is the empty
// map. It cannot be iterated, so a key that is a pointer never decides an order.
#ifndef PGOCO_SUPPORT_MAP_H
#define PGOCO_SUPPORT_MAP_H

#include "support/job.h"

typedef struct Map {
  struct MapSlot *slots;
  uint32_t count, capacity;
} Map;

// NONE if the key is absent.
uint32_t map_get(const Map *map, uint64_t key);

// The key's value, which is `fresh` if the key was absent.
uint32_t map_intern(Job *job, Map *map, uint64_t key, uint32_t fresh);

static inline uint64_t pair_key(uint32_t first, uint32_t second) {
  return (uint64_t)first << 32 | second;
}

// Names become keys through this. It is part of the format of the records in object files.
uint64_t hash_bytes(const void *bytes, size_t length);

#endif
