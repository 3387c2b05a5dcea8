#include "report/advice.h"

#include "support/ranking.h"

// Percentages below which a finding is not worth the reader's time.
enum { LEAST_HEAT = 1, LEAST_CALLS = 1, LEAST_BYTES = 10, LEAST_UNPROFILED = 5 };

static StringList symbols_of(Job *job, const Group *group) {
  StringList symbols = {0};
  FOR_EACH (function, group->functions)
    if (function->symbol)
      PUSH(job, symbols, function->symbol);
  return symbols;
}

static void add_if_hot(Job *job, AdviceList *list, const Group *group, const char *state,
                       const char *cure) {
  if (group->heat >= LEAST_HEAT)
    PUSH(job, *list,
         {formatted(job, "%.1f%% of the heat %s", group->heat, state), cure,
          symbols_of(job, group)});
}

// A function without a profile has no heat to go by.
static void add_profile_advice(Job *job, AdviceList *list, const Summary *summary) {
  const Group *stale = &summary->by_outcome[OUTCOME_STALE];
  const Group *unprofiled = &summary->by_outcome[OUTCOME_UNPROFILED];
  if (stale->functions.count)
    PUSH(job, *list,
         {formatted(job, "The profile is stale for %u function%s", stale->functions.count,
                    plural(stale->functions.count)),
          "A function that changed since training is optimised as if there were no profile. Train "
          "again.",
          symbols_of(job, stale)});
  if (100.0 * unprofiled->functions.count >=
      LEAST_UNPROFILED * (double)summary->all.functions.count)
    PUSH(job, *list,
         {formatted(job, "The profile lacks %u function%s", unprofiled->functions.count,
                    plural(unprofiled->functions.count)),
          "Train on a build of this same source, with the same paths to its files.",
          symbols_of(job, unprofiled)});
}

static const char *cure_of_kind(unsigned kind) {
  switch (kind) {
  case IF_FOR_SIZE:
    return "Compile it with -O2 and not -Os or -Oz, and without the attribute cold. ";
  case IF_SETJMP:
    return "Move the setjmp into a small function that is not inlined and calls the rest. ";
  case IF_SPLIT_STACK:
    return "Drop -fsplit-stack if you can. ";
  default:
    return "";
  }
}

static void add_kind_advice(Job *job, AdviceList *list, const Summary *summary) {
  for (uint32_t kind = 0; kind < summary->by_kind.count; kind++)
    add_if_hot(job, list, &summary->by_kind.items[kind],
               formatted(job, "is in code that %s", function_kind_name(kind)),
               formatted(job, "%sIt now goes without the steps %s.", cure_of_kind(1U << kind),
                         strings_joined(job, steps_avoiding(job, summary, kind), ", ")));
}

// Such code has no record, so its weight is guessed from the calls that reach it, or else its size.
static void add_foreign_advice(Job *job, AdviceList *list, const Binary *binary) {
  SymbolList foreign = symbols_without_plugin(job, binary);
  Map index_of = {0};
  double *weight = NEW(job, double, foreign.count);
  double text_bytes = (double)(binary->text_end - binary->text_begin);
  double bytes = 0;
  for (uint32_t i = 0; i < foreign.count; i++) {
    map_intern(job, &index_of, symbol_key(foreign.items[i].name), i);
    bytes += foreign.items[i].size;
    weight[i] = foreign.items[i].size / text_bytes; // less than one call
  }
  double calls = 0;
  double all_calls = 0;
  FOR_EACH (record, binary->records)
    FOR_EACH (call, record->calls) {
      uint32_t callee = call->is_indirect ? NONE : map_get(&index_of, call->callee);
      all_calls += call->count;
      if (callee != NONE) {
        calls += call->count;
        weight[callee] += call->count;
      }
    }
  double call_percent = 100 * calls / MAX(all_calls, 1);
  if (call_percent < LEAST_CALLS && 100 * (bytes - START_FILE_BYTES) < LEAST_BYTES * text_bytes)
    return;
  Advice advice = {
      formatted(job,
                "%.1f%% of the code was built without the plugin, and gets %.1f%% of the calls",
                100 * bytes / text_bytes, call_percent),
      "Unless it is assembly or a system library, train it and compile its files with "
      "--config=pgoco.cfg too."};
  const uint32_t *order = rank_by(job, weight, foreign.count);
  for (uint32_t i = 0; i < foreign.count; i++)
    PUSH(job, advice.symbols, foreign.items[order[i]].name);
  PUSH(job, *list, advice);
}

AdviceList advice_for(Job *job, const Summary *summary) {
  AdviceList list = {0};
  add_profile_advice(job, &list, summary);
  if (summary->coverage.measure) // or else no manifest tells which code had the plugin
    add_foreign_advice(job, &list, summary->binary);
  add_if_hot(job, &list, &summary->by_outcome[OUTCOME_EXEMPT], "is exempt",
             "Narrow -pgoco-skip, or drop the attributes pgoco-skip and optnone.");
  add_if_hot(job, &list, &summary->by_outcome[OUTCOME_FAILED], "could not be laid out",
             "Build with -Rpass-missed=pgoco to see why.");
  add_if_hot(job, &list, &summary->misfits, "is not fitted by the second profile",
             "It keeps the counts of the first. Make the second profile again, with the source, "
             "flags and plugin of this build.");
  add_kind_advice(job, &list, summary);
  add_if_hot(job, &list, &summary->without_lto, "was compiled without LTO",
             "Compile and link with -flto=thin, so that calls between files can be inlined and a "
             "dispatch can have a table of addresses.");
  return list;
}
