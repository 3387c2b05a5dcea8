// The measure is the share of the profile's counts that the records account for. Start files and
// libraries that were not instrumented have no counts, so they do not lower it.
//
// Two things do lower it in a sound build, and a second measure makes up for each. A profile may
// serve several binaries; then nearly all the code of this one had the plugin. And the optimiser
// may have done away with the hottest loops; then the plugin saw most of the profile's functions.
#include "coverage.h"

#include "support/text.h"

#include <string.h>

enum {
  BLOCK_RUNS_PER_COUNT = 2, // a profile counts only the edges off a spanning tree
  START_FILE_BYTES = 128,   // more than the functions of the start files that have a size
  UNSEEN_BYTES_EACH = 1024, // a generous guess at the code of a function that never ran
};

static double share(double part, double whole) {
  return part >= whole ? 1 : part / whole;
}

// Modules may have different profiles.
static double share_of_counts(const Binary *binary) {
  double sum = 0;
  FOR_EACH (record, binary->records)
    sum += record->block_runs / MAX(1, manifest_of(binary, record)->profile_count);
  return share(sum, BLOCK_RUNS_PER_COUNT);
}

static double share_of_functions(const Binary *binary) {
  double listed = 0;
  double profiled = 0;
  FOR_EACH (manifest, binary->manifests) {
    listed += manifest->functions.count;
    profiled = MAX(profiled, manifest->profile_functions);
  }
  return share(listed, profiled);
}

// A cold part has the name of its function, and a suffix.
static bool is_listed(Job *job, const Map *listed, const char *name) {
  const char *suffix = strstr(name, ".cold");
  return map_get(listed, symbol_key(name)) != NONE ||
         (suffix && map_get(listed, symbol_key(string_copy(job, name, suffix - name))) != NONE);
}

static double share_of_symbols(Job *job, const Binary *binary) {
  Map listed = {0};
  FOR_EACH (manifest, binary->manifests)
    FOR_EACH (function, manifest->functions)
      map_intern(job, &listed, function->key, 0);
  Map all_addresses = {0};
  Map own_addresses = {0};
  double all = 0;
  double own = 0;
  FOR_EACH (symbol, binary->symbols) {
    uint32_t index = (uint32_t)(symbol - binary->symbols.items);
    if (map_intern(job, &all_addresses, symbol->address, index) == index)
      all += symbol->size;
    if (is_listed(job, &listed, symbol->name) &&
        map_intern(job, &own_addresses, symbol->address, index) == index)
      own += symbol->size;
  }
  return share(own, all - START_FILE_BYTES);
}

// Only the code that ran has a known size, so this errs on the side of the binary.
static double share_of_stripped_text(const Binary *binary) {
  double own = 0;
  FOR_EACH (record, binary->records)
    own += record->size;
  FOR_EACH (manifest, binary->manifests)
    own += (double)UNSEEN_BYTES_EACH * manifest->functions.count;
  return share(own, (double)(binary->text_end - binary->text_begin));
}

static void raise_if_most(Coverage *coverage, double part, const char *measure) {
  if (part > 0.5 && 100 * part > coverage->percent)
    *coverage = (Coverage){100 * part, measure};
}

Coverage coverage_of(Job *job, const Binary *binary) {
  FOR_EACH (record, binary->records)
    if (!manifest_of(binary, record))
      return (Coverage){0};
  Coverage coverage = {100 * share_of_counts(binary), "the profile's counts"};
  raise_if_most(&coverage, share_of_functions(binary), "the profile's functions");
  raise_if_most(&coverage,
                binary->has_symbols ? share_of_symbols(job, binary)
                                    : share_of_stripped_text(binary),
                "the code");
  return coverage;
}
