#include "report/summary_json.h"

#include "formats/json.h"

#include <inttypes.h>

static const char *const OUTCOME_KEYS[OUTCOME_COUNT] = {
    [OUTCOME_LAID_OUT] = "laid_out",     [OUTCOME_KEPT] = "kept",
    [OUTCOME_EXEMPT] = "exempt",         [OUTCOME_STALE] = "stale",
    [OUTCOME_UNPROFILED] = "unprofiled", [OUTCOME_FAILED] = "failed"};

static const char *array_of(Job *job, StringList values) {
  return formatted(job, "[%s]", strings_joined(job, values, ", "));
}

static const char *notes_of(Job *job, const Binary *binary) {
  StringList notes = {0};
  FOR_EACH (note, binary->notes)
    if (state_text(note->state))
      PUSH(job, notes,
           formatted(job, "{\"version\": %s, \"state\": \"%s\", \"options\": %s}",
                     json_text(job, note->version), state_text(note->state),
                     json_text(job, note->settings)));
  return array_of(job, notes);
}

static const char *group_members(Job *job, const Group *group, bool with_symbols) {
  const char *totals =
      formatted(job, "\"functions\": %u, \"heat\": %.3f", group->functions.count, group->heat);
  if (!with_symbols)
    return totals;
  StringList symbols = {0};
  FOR_EACH (function, group->functions)
    if (function->symbol)
      PUSH(job, symbols, json_text(job, function->symbol));
  return formatted(job, "%s, \"symbols\": %s", totals, array_of(job, symbols));
}

static const char *change_of(Job *job, Change change) {
  return change.is_known
             ? formatted(job, "{\"before\": %.0f, \"after\": %.0f}", change.before, change.after)
             : "null";
}

static const char *coverage_json(Job *job, Coverage coverage) {
  return coverage.measure ? formatted(job, "{\"percent\": %.3f, \"of\": \"%s\"}", coverage.percent,
                                      coverage.measure)
                          : "null";
}

static const char *steps_of(Job *job, const Summary *summary) {
  StringList steps = {0};
  FOR_EACH (total, summary->steps)
    if (total->functions)
      PUSH(job, steps,
           formatted(job, "\"%s\": {\"functions\": %u, \"changes\": %" PRIu64 "}",
                     total->step ? total->step->name : formatted(job, "%06x", total->key),
                     total->functions, total->changes));
  return formatted(job, "{%s}", strings_joined(job, steps, ", "));
}

static const char *hindrances_of(Job *job, const Summary *summary) {
  StringList hindrances = {0};
  for (uint32_t kind = 0; kind < summary->by_kind.count; kind++) {
    const Group *group = &summary->by_kind.items[kind];
    if (group->functions.count)
      PUSH(job, hindrances,
           formatted(job, "{\"reason\": \"%s\", \"steps\": [\"%s\"], %s}", function_kind_name(kind),
                     strings_joined(job, steps_avoiding(job, summary, kind), "\", \""),
                     group_members(job, group, true)));
  }
  return array_of(job, hindrances);
}

static void add_member(Job *job, Text *text, const char *key, const char *value) {
  text_add(job, text, ",\n   \"%s\": %s", key, value);
}

static void add_group(Job *job, Text *text, const char *key, const Group *group,
                      bool with_symbols) {
  add_member(job, text, key, formatted(job, "{%s}", group_members(job, group, with_symbols)));
}

const char *summary_json(Job *job, const Summary *summary) {
  Text text = {0};
  add_member(job, &text, "builds", notes_of(job, summary->binary));
  for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
    add_group(job, &text, OUTCOME_KEYS[outcome], &summary->by_outcome[outcome],
              !is_optimised(outcome));
  add_group(job, &text, "misfits", &summary->misfits, true);
  add_member(job, &text, "taken_branches", change_of(job, summary->taken_branches));
  add_member(job, &text, "hot_bytes", change_of(job, summary->hot_bytes));
  add_member(job, &text, "had_plugin", coverage_json(job, summary->coverage));
  add_member(job, &text, "steps", steps_of(job, summary));
  add_member(job, &text, "turned_off", hindrances_of(job, summary));
  return text.items;
}
