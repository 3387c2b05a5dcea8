#include "summary.h"

#include "support/ranking.h"

#include <math.h>

static void add_to(Job *job, Group *group, RecordedFunction function) {
  PUSH(job, group->functions, function);
  group->heat += function.heat;
}

Change taken_branches_of(const Record *record) {
  return (Change){record->taken_before, record->taken_after, record->format >= 2};
}

Change hot_bytes_of(const Record *record) {
  return (Change){record->size_before, record->size, record->format >= 3};
}

static void add_change(Change *sum, Change part) {
  *sum =
      (Change){sum->before + part.before, sum->after + part.after, sum->is_known && part.is_known};
}

static void add_function(Job *job, Summary *summary, RecordedFunction function) {
  const Record *record = function.record;
  add_to(job, &summary->all, function);
  add_to(job, &summary->by_outcome[record->outcome], function);
  if (record->entry_count == 0)
    return;
  add_to(job, &summary->ran, function);
  if (record->format >= 3 && !record->had_lto)
    add_to(job, &summary->without_lto, function);
  if (record->is_misfit)
    add_to(job, &summary->misfits, function);
  for (uint32_t kind = 0; kind < summary->by_kind.count; kind++)
    if (record->kinds >> kind & 1)
      add_to(job, &summary->by_kind.items[kind], function);
  add_change(&summary->taken_branches, taken_branches_of(record));
  add_change(&summary->hot_bytes, hot_bytes_of(record));
}

static void add_functions(Job *job, Summary *summary) {
  const Binary *binary = summary->binary;
  uint32_t count = binary->records.count;
  double *heat = NEW(job, double, count);
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += heat[i] = record_heat(&binary->records.items[i]);
  const uint32_t *order = rank_by(job, heat, count);
  for (const uint32_t *i = order; i < order + count; i++) {
    const Record *record = &binary->records.items[*i];
    uint32_t symbol = symbol_at(binary, record->address);
    add_function(job, summary,
                 (RecordedFunction){record,
                                    symbol == NONE ? NULL : binary->symbols.items[symbol].name,
                                    total > 0 ? 100 * heat[*i] / total : 0});
  }
}

static void add_steps(Job *job, Summary *summary) {
  Map index_of = {0};
  for (StepId step = 0; step < STEP_COUNT; step++) {
    map_intern(job, &index_of, step_key(step_name(step)), step);
    PUSH(job, summary->steps, {step_key(step_name(step)), step_at(step)});
  }
  FOR_EACH (record, summary->binary->records)
    FOR_EACH (step, record->steps) {
      uint32_t index = map_intern(job, &index_of, step->key, summary->steps.count);
      if (index == summary->steps.count)
        PUSH(job, summary->steps, {step->key});
      summary->steps.items[index].functions++;
      summary->steps.items[index].changes += step->count;
    }
}

Summary summary_of(Job *job, const Binary *binary) {
  bool has_records = binary->records.count > 0;
  Summary summary = {binary, .taken_branches.is_known = has_records,
                     .hot_bytes.is_known = has_records};
  while (function_kind_name(summary.by_kind.count))
    PUSH(job, summary.by_kind, {0});
  add_functions(job, &summary);
  add_steps(job, &summary);
  if (has_records)
    summary.coverage = coverage_of(job, binary);
  return summary;
}

bool is_optimised(Outcome outcome) {
  return outcome == OUTCOME_LAID_OUT || outcome == OUTCOME_KEPT;
}

// By subtraction, so that all of it is exactly 100.
double optimised_heat(const Summary *summary) {
  return fmax(0, 100 - summary->by_outcome[OUTCOME_EXEMPT].heat -
                     summary->by_outcome[OUTCOME_FAILED].heat);
}

uint32_t changes_by(const RecordedFunction *function, const StepTotal *step) {
  FOR_EACH (recorded, function->record->steps)
    if (recorded->key == step->key)
      return recorded->count;
  return 0;
}

StringList steps_avoiding(Job *job, const Summary *summary, uint32_t index) {
  Targets target = summary->binary->is_x86_64 ? ON_X86_64 : ON_AARCH64;
  StringList names = {0};
  for (StepId id = 0; id < STEP_COUNT; id++)
    if ((step_at(id)->avoids >> index & 1) && (step_at(id)->targets & target))
      PUSH(job, names, step_name(id));
  return names;
}

const char *outcome_text(Outcome outcome) {
  static const char *const TEXTS[OUTCOME_COUNT] = {[OUTCOME_LAID_OUT] = "laid out",
                                                   [OUTCOME_KEPT] = "kept LLVM's layout",
                                                   [OUTCOME_EXEMPT] = "exempt",
                                                   [OUTCOME_STALE] = "changed since training",
                                                   [OUTCOME_UNPROFILED] = "not in the profile",
                                                   [OUTCOME_FAILED] = "could not be laid out"};
  return TEXTS[outcome];
}

const char *state_text(ModuleState state) {
  static const char *const TEXTS[MODULE_STATE_COUNT] = {
      [MODULE_PROFILED] = "with a profile",
      [MODULE_UNPROFILED] = "without a profile",
      [MODULE_ESTIMATED] = "with estimated counts",
      [MODULE_UNSUPPORTED] = "for an unsupported target"};
  return TEXTS[state];
}

double change_percent(Change change) {
  return change.before > 0 ? 100 * (change.after / change.before - 1) : 0;
}
