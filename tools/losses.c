#include "losses.h"

#include "output.h"
#include "support/text.h"

static _Noreturn void refuse(Job *job, const char *section, const char *lost) {
  job_fail(job, "its section %s is damaged: it has lost %s; link it again", section, lost);
}

static void require_manifests(Job *job, const Binary *binary) {
  FOR_EACH (record, binary->records)
    if (record->module && !manifest_of(binary, record))
      refuse(job, MANIFEST_SECTION, "the manifest of a module");
}

// Packaging often removes .comment whole, which is no damage.
static void require_notes(Job *job, const Binary *binary) {
  FOR_EACH (manifest, binary->manifests)
    FOR_EACH (note, manifest->notes)
      if (binary->comments.count && map_get(&binary->comments, *note) == NONE)
        refuse(job, ".comment", "a note of pgoco's");
}

// How many records each name is still owed. A name that also belongs to a function without one is
// owed none, since the linker may have kept just that one.
typedef struct Debts {
  Map index_of;
  LIST(int64_t) records;
} Debts;

static int64_t *debt_of(Job *job, Debts *debts, uint64_t key) {
  uint32_t index = map_intern(job, &debts->index_of, key, debts->records.count);
  if (index == debts->records.count)
    PUSH(job, debts->records, 0);
  return &debts->records.items[index];
}

static Debts debts_of(Job *job, const Binary *binary) {
  Debts debts = {0};
  FOR_EACH (manifest, binary->manifests)
    FOR_EACH (function, manifest->functions)
      *debt_of(job, &debts, function->key) += function->owes_record ? 1 : INT32_MIN;
  return debts;
}

// A function that the linker folded into another has lost its record by right.
static bool shares_its_address(const Binary *binary, const Symbol *symbol) {
  const Symbol *first = binary->symbols.items;
  return (symbol > first && symbol[-1].address == symbol->address) ||
         (symbol + 1 < first + binary->symbols.count && symbol[1].address == symbol->address);
}

// Only a warning, since a function that had no plugin may bear the name of a discarded one.
static void warn_of_lost_records(Job *job, const Binary *binary, const char *path) {
  Debts debts = debts_of(job, binary);
  bool *has_record = NEW(job, bool, binary->symbols.count);
  FOR_EACH (record, binary->records) {
    uint32_t symbol = symbol_at(binary, record->address);
    if (symbol != NONE) {
      has_record[symbol] = true;
      --*debt_of(job, &debts, symbol_key(binary->symbols.items[symbol].name));
    }
  }
  LIST(const char *) lost = {0};
  FOR_EACH (symbol, binary->symbols)
    if (!has_record[symbol - binary->symbols.items] && !shares_its_address(binary, symbol) &&
        *debt_of(job, &debts, symbol_key(symbol->name)) > 0)
      PUSH(job, lost, symbol->name);
  if (lost.count)
    warn(job, path,
         formatted(job,
                   "no record is left of %u function%s that ran, such as '%s': the file is "
                   "damaged, or a tool rewrote it",
                   lost.count, plural(lost.count), lost.items[0]));
}

void check_for_losses(Job *job, const Binary *binary, const char *path) {
  require_manifests(job, binary);
  require_notes(job, binary);
  if (binary->records.count)
    warn_of_lost_records(job, binary, path);
}
