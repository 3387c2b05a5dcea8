// pgoco check: tells what the plugin did to a binary, and fails if that was nothing.
#include "binary.h"
#include "command.h"
#include "coverage.h"
#include "options/steps.h"
#include "verdict.h"

#include <inttypes.h>

enum { MAX_NAMES_SHOWN = 5 };

static const char *const OUTCOME_TEXT[OUTCOME_COUNT] = {[OUTCOME_LAID_OUT] = "laid out",
                                                        [OUTCOME_KEPT] = "kept LLVM's layout",
                                                        [OUTCOME_EXEMPT] = "exempt",
                                                        [OUTCOME_STALE] = "changed since training",
                                                        [OUTCOME_UNPROFILED] = "not in the profile",
                                                        [OUTCOME_FAILED] = "could not be laid out"};

static const char *const STATE_TEXT[MODULE_STATE_COUNT] = {
    [MODULE_PROFILED] = "with a profile",
    [MODULE_UNPROFILED] = "without a profile",
    [MODULE_UNSUPPORTED] = "for an unsupported target"};

static void add_notes(Job *job, Text *text, const Binary *binary) {
  FOR_EACH (note, binary->notes)
    if (STATE_TEXT[note->state])
      text_add(job, text, "pgoco %s, %s, options: %s\n", printable(job, note->version),
               STATE_TEXT[note->state],
               *note->settings ? printable(job, note->settings) : "defaults");
  if (binary->records.count && !binary->notes.count)
    text_add(job, text, "version and options unknown: .comment was removed\n");
}

static void add_names(Job *job, Text *text, const Binary *binary, Outcome outcome) {
  uint32_t shown = 0;
  FOR_EACH (record, binary->records) {
    uint32_t symbol = record->outcome == outcome ? symbol_at(binary, record->address) : NONE;
    if (symbol == NONE)
      continue;
    if (shown++ == MAX_NAMES_SHOWN) {
      text_add(job, text, " ...");
      return;
    }
    text_add(job, text, " %s", printable(job, binary->symbols.items[symbol].name));
  }
}

static void add_outcomes(Job *job, Text *text, const Binary *binary) {
  double heat[OUTCOME_COUNT] = {0};
  double total = 0;
  FOR_EACH (record, binary->records) {
    heat[record->outcome] += record_heat(record);
    total += record_heat(record);
  }
  for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
    uint32_t count = count_outcome(binary, outcome);
    if (count == 0 && outcome != OUTCOME_LAID_OUT)
      continue;
    text_add(job, text, "%s: %u function%s", OUTCOME_TEXT[outcome], count, plural(count));
    if (outcome != OUTCOME_STALE && outcome != OUTCOME_UNPROFILED)
      text_add(job, text, ", %.1f%% of the heat", total > 0 ? 100 * heat[outcome] / total : 0);
    if (outcome != OUTCOME_LAID_OUT && outcome != OUTCOME_KEPT && binary->has_symbols) {
      text_add(job, text, ":");
      add_names(job, text, binary, outcome);
    }
    text_add(job, text, "\n");
  }
}

typedef struct StepTotal {
  uint32_t key;
  const char *name; // null for a step of another release
  uint32_t functions;
  uint64_t changes;
} StepTotal;

typedef LIST(StepTotal) StepTotals;

// This release's steps come first, each at its StepId.
static StepTotals total_steps(Job *job, const Binary *binary) {
  StepTotals totals = {0};
  Map index_of = {0};
  for (StepId step = 0; step < STEP_COUNT; step++) {
    map_intern(job, &index_of, step_key(step_name(step)), step);
    PUSH(job, totals, {step_key(step_name(step)), step_name(step)});
  }
  FOR_EACH (record, binary->records)
    FOR_EACH (step, record->steps) {
      uint32_t index = map_intern(job, &index_of, step->key, totals.count);
      if (index == totals.count)
        PUSH(job, totals, {step->key});
      totals.items[index].functions++;
      totals.items[index].changes += step->count;
    }
  return totals;
}

static void add_steps(Job *job, Text *text, StepTotals totals) {
  FOR_EACH (total, totals) {
    if (total->functions == 0)
      continue;
    if (total->name)
      text_add(job, text, "step %s", total->name);
    else
      text_add(job, text, "step unknown to this release (key %06x)", total->key);
    text_add(job, text, ": %u function%s, %" PRIu64 " change%s\n", total->functions,
             plural(total->functions), total->changes, plural(total->changes));
  }
}

static void check_binary(Job *job, Call *call, const File *file) {
  Binary binary = binary_read(job, file);
  Coverage coverage = binary.records.count ? coverage_of(job, &binary) : (Coverage){0};
  Text text = {0};
  add_notes(job, &text, &binary);
  if (binary.records.count)
    add_outcomes(job, &text, &binary);
  if (coverage.measure)
    text_add(job, &text, "had the plugin: about %.1f%% of %s\n", coverage.percent,
             coverage.measure);
  StepTotals steps = total_steps(job, &binary);
  add_steps(job, &text, steps);
  emit(job, call, text_string(&text));
  require_optimised(job, &binary, &call->options);
}

static const InputKind KINDS[] = {{"a linked ELF binary", is_elf, check_binary}};

static void run(Job *job, Call *call) {
  run_by_kind(job, call, KINDS, COUNT_OF(KINDS));
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "BINARY",
    .summary = "tell what the plugin did to a binary, and fail if it did nothing",
    .details =
        "It fails without the plugin or a profile, with a stale profile, after an LTO link that "
        "did\n"
        "not load the plugin, if nothing could be laid out, if little of the program had the "
        "plugin,\n"
        "and if a dispatch's table of addresses is writable. It lists the steps that fired.\n"
        "Heat is the bytes of code executed in training.\n",
    .scope = FOR_CHECK,
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
