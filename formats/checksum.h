// A running checksum of numbers and names. Stored files hold its values, so it must never change.
#ifndef PGOCO_FORMATS_CHECKSUM_H
#define PGOCO_FORMATS_CHECKSUM_H

#include "support/map.h"
#include "support/random.h"

#include <string.h>

static inline uint64_t checksum_with(uint64_t checksum, uint64_t number) {
  return scramble(checksum + number + 1);
}

static inline uint64_t checksum_with_real(uint64_t checksum, double real) {
  uint64_t bits = 0;
  if (real != 0) // the sign of a zero does not survive JSON
    memcpy(&bits, &real, sizeof bits);
  return checksum_with(checksum, bits);
}

static inline uint64_t checksum_of_name(const char *name) {
  return hash_bytes(name, strlen(name));
}

#endif
