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

// Aliases are neighbours, since symbols are sorted by address.
static bool has_new_address(SymbolList symbols, const Symbol *symbol) {
  return symbol == symbols.items || symbol[-1].address != symbol->address;
}

SymbolList symbols_without_plugin(Job *job, const Binary *binary) {
  Map listed = {0};
  FOR_EACH (manifest, binary->manifests)
    FOR_EACH (function, manifest->functions)
      map_intern(job, &listed, function->key, 0);
  Map own_addresses = {0};
  FOR_EACH (symbol, binary->symbols)
    if (is_listed(job, &listed, symbol->name))
      map_intern(job, &own_addresses, symbol->address, 0);
  SymbolList others = {0};
  FOR_EACH (symbol, binary->symbols)
    if (has_new_address(binary->symbols, symbol) &&
        map_get(&own_addresses, symbol->address) == NONE)
      PUSH(job, others, *symbol);
  return others;
}

static double bytes_of(SymbolList symbols) {
  double bytes = 0;
  FOR_EACH (symbol, symbols)
    bytes += has_new_address(symbols, symbol) ? symbol->size : 0;
  return bytes;
}

static double share_of_symbols(Job *job, const Binary *binary) {
  double all = bytes_of(binary->symbols);
  return share(all - bytes_of(symbols_without_plugin(job, binary)), all - START_FILE_BYTES);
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
