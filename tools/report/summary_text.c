#include "report/summary_text.h"

#include <inttypes.h>

enum { MAX_NAMES_SHOWN = 5 };

const char *notes_text(Job *job, const Binary *binary) {
  Text text = {0};
  FOR_EACH (note, binary->notes)
    if (state_text(note->state))
      text_add(job, &text, "pgoco %s, %s, options: %s\n", printable(job, note->version),
               state_text(note->state),
               *note->settings ? printable(job, note->settings) : "defaults");
  if (binary->records.count && !binary->notes.count)
    text_add(job, &text, "version and options unknown: .comment was removed\n");
  return text_string(&text);
}

// Symbols, which is what the option `skip` takes.
static void add_names(Job *job, Text *text, const Group *group) {
  uint32_t shown = 0;
  FOR_EACH (function, group->functions) {
    if (!function->symbol)
      continue;
    if (shown == MAX_NAMES_SHOWN) {
      text_add(job, text, " ...");
      return;
    }
    text_add(job, text, "%s %s", shown++ ? "" : ":", printable(job, function->symbol));
  }
}

static void add_group(Job *job, Text *text, const char *title, const Group *group,
                      bool with_names) {
  uint32_t count = group->functions.count;
  text_add(job, text, "%s: %u function%s", title, count, plural(count));
  if (!count || group->functions.items[0].record->entry_count > 0)
    text_add(job, text, ", %.1f%% of the heat", group->heat);
  if (with_names)
    add_names(job, text, group);
  text_add(job, text, "\n");
}

static void add_change(Job *job, Text *text, const char *title, Change change) {
  if (change.is_known)
    text_add(job, text, "%s: %.0f -> %.0f (%+.1f%%)\n", title, change.before, change.after,
             change_percent(change));
}

static void add_steps(Job *job, Text *text, const Summary *summary) {
  FOR_EACH (total, summary->steps) {
    if (total->functions == 0)
      continue;
    if (total->step)
      text_add(job, text, "step %s", total->step->name);
    else
      text_add(job, text, "step unknown to this release (key %06x)", total->key);
    text_add(job, text, ": %u function%s, %" PRIu64 " change%s\n", total->functions,
             plural(total->functions), total->changes, plural(total->changes));
  }
}

const char *summary_text(Job *job, const Summary *summary) {
  Text text = {0};
  text_add(job, &text, "%s", notes_text(job, summary->binary));
  for (Outcome outcome = 0; summary->all.functions.count && outcome < OUTCOME_COUNT; outcome++)
    if (summary->by_outcome[outcome].functions.count || outcome == OUTCOME_LAID_OUT)
      add_group(job, &text, outcome_text(outcome), &summary->by_outcome[outcome],
                !is_optimised(outcome));
  if (summary->misfits.functions.count)
    add_group(job, &text, "not fitted by the second profile", &summary->misfits, true);
  add_change(job, &text, "expected taken branches", summary->taken_branches);
  add_change(job, &text, "hot bytes", summary->hot_bytes);
  if (summary->coverage.measure)
    text_add(job, &text, "had the plugin: about %.1f%% of %s\n", summary->coverage.percent,
             summary->coverage.measure);
  add_steps(job, &text, summary);
  for (uint32_t kind = 0; kind < summary->by_kind.count; kind++)
    if (summary->by_kind.items[kind].functions.count) {
      add_group(job, &text, function_kind_name(kind), &summary->by_kind.items[kind], true);
      text_add(job, &text, "  which turns off %s\n",
               strings_joined(job, steps_avoiding(job, summary, kind), ", "));
    }
  return text.items;
}
