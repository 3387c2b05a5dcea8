// pgoco check: tells what the plugin did to a binary, and fails if that was nothing.
#include "binary.h"
#include "command.h"

enum { MAX_NAMES_SHOWN = 5 };

static const char *const OUTCOME_TEXT[OUTCOME_COUNT] = {[OUTCOME_LAID_OUT] = "laid out",
                                                        [OUTCOME_KEPT] = "kept LLVM's layout",
                                                        [OUTCOME_EXEMPT] = "exempt",
                                                        [OUTCOME_STALE] = "changed since training",
                                                        [OUTCOME_UNPROFILED] = "not in the profile",
                                                        [OUTCOME_FAILED] = "could not be laid out"};

static void add_notes(Job *job, Text *text, const Binary *binary) {
  FOR_EACH (note, binary->notes)
    if (note->state != MODULE_AWAITS_LINK)
      text_add(job, text, "pgoco %s, %s a profile, options: %s\n", printable(job, note->version),
               note->state == MODULE_PROFILED ? "with" : "without",
               *note->settings ? printable(job, note->settings) : "defaults");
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
    text_add(job, text, "%s: %u function%s", OUTCOME_TEXT[outcome], count, count == 1 ? "" : "s");
    if (outcome < OUTCOME_STALE)
      text_add(job, text, ", %.1f%% of the heat", total > 0 ? 100 * heat[outcome] / total : 0);
    if (outcome >= OUTCOME_EXEMPT && binary->has_symbols) {
      text_add(job, text, ":");
      add_names(job, text, binary, outcome);
    }
    text_add(job, text, "\n");
  }
}

// The compiler makes a few functions that no profile knows, so only many of those prove anything.
static void require_fresh_profile(Job *job, const Binary *binary, double max_stale) {
  uint32_t stale = count_outcome(binary, OUTCOME_STALE);
  uint32_t unprofiled = count_outcome(binary, OUTCOME_UNPROFILED);
  uint32_t all = binary->records.count;
  if (2 * unprofiled >= all)
    stale += unprofiled;
  if (100.0 * stale > max_stale * all)
    job_fail(job, "its profile is stale: it does not fit %u of %u functions; train again", stale,
             all);
}

static void check_binary(Job *job, Call *call, const File *file) {
  Binary binary = binary_read(job, file);
  Text text = {0};
  add_notes(job, &text, &binary);
  if (binary.records.count)
    add_outcomes(job, &text, &binary);
  emit(job, call, text_string(&text));

  require_records(job, &binary);
  if (has_note(&binary, MODULE_AWAITS_LINK))
    job_fail(job, "%s", LINK_LACKED_PLUGIN);
  require_fresh_profile(job, &binary, call->options.max_stale);
  if (count_outcome(&binary, OUTCOME_LAID_OUT) + count_outcome(&binary, OUTCOME_KEPT) == 0)
    job_fail(job, "every function that ran is exempt; narrow -pgoco-skip, or drop the attributes "
                  "pgoco-skip and optnone");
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
        "It fails without the plugin, without a profile, with a stale one, and after an LTO link\n"
        "that did not load the plugin. Heat is the bytes of code executed in training.\n",
    .scope = FOR_CHECK,
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
