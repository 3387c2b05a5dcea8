#include "support/map.h"

#include "support/random.h"

typedef struct MapSlot {
  uint64_t key;
  uint32_t value;
  bool used;
} MapSlot;

static MapSlot *find_slot(const Map *map, uint64_t key) {
  uint32_t mask = map->capacity - 1;
  uint32_t at = (uint32_t)scramble(key) & mask;
  while (map->slots[at].used && map->slots[at].key != key)
    at = (at + 1) & mask;
  return &map->slots[at];
}

static void grow(Job *job, Map *map) {
  if (map->capacity > UINT32_MAX / 4)
    job_fail(job, "out of memory");
  Map larger = {.count = map->count, .capacity = MAX(64, 2 * map->capacity)};
  larger.slots = NEW(job, MapSlot, larger.capacity);
  for (uint32_t i = 0; i < map->capacity; i++)
    if (map->slots[i].used)
      *find_slot(&larger, map->slots[i].key) = map->slots[i];
  *map = larger;
}

uint32_t map_get(const Map *map, uint64_t key) {
  const MapSlot *slot = map->capacity ? find_slot(map, key) : NULL;
  return slot && slot->used ? slot->value : NONE;
}

uint32_t map_intern(Job *job, Map *map, uint64_t key, uint32_t fresh) {
  if (map->count >= map->capacity / 2)
    grow(job, map);
  MapSlot *slot = find_slot(map, key);
  if (!slot->used) {
    *slot = (MapSlot){key, fresh, true};
    map->count++;
  }
  return slot->value;
}

// FNV-1a.
uint64_t hash_bytes(const void *bytes, size_t length) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
  return hash;
}
