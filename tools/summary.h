// What the records of a binary add up to, for `pgoco check` and `pgoco report`.
#ifndef PGOCO_TOOLS_SUMMARY_H
#define PGOCO_TOOLS_SUMMARY_H

#include "coverage.h"
#include "options/steps.h"
#include "support/text.h"

typedef struct RecordedFunction {
  const Record *record;
  const char *symbol; // null in a stripped binary
  double heat;        // as a percentage of all
} RecordedFunction;

// The hottest comes first.
typedef struct Group {
  LIST(RecordedFunction) functions;
  double heat;
} Group;

typedef struct Change {
  double before, after;
  bool is_known; // an earlier release recorded less
} Change;

typedef struct StepTotal {
  uint32_t key;
  const Step *step; // null for one of another release
  uint32_t functions;
  uint64_t changes;
} StepTotal;

typedef struct Summary {
  const Binary *binary;
  Group all, ran, without_lto, misfits;
  Group by_outcome[OUTCOME_COUNT];
  LIST(Group) by_kind; // for each `function_kind_name`
  Change taken_branches, hot_bytes;
  LIST(StepTotal) steps; // this release's come first, each at its StepId
  Coverage coverage;
} Summary;

Summary summary_of(Job *job, const Binary *binary);

// The percentage of the heat that was neither exempt nor beyond the plugin.
double optimised_heat(const Summary *summary);

// How many changes the step made to the function.
uint32_t changes_by(const RecordedFunction *function, const StepTotal *step);

// The names of those that leave alone a function of the kind `1 << index`.
StringList steps_avoiding(Job *job, const Summary *summary, uint32_t index);

const char *outcome_text(Outcome outcome);

// Such as "with a profile". Null for a module that awaits its link.
const char *state_text(ModuleState state);

// Laid out, or left in an order that could not be bettered.
bool is_optimised(Outcome outcome);

Change taken_branches_of(const Record *record);
Change hot_bytes_of(const Record *record);

// After against before, as a percentage.
double change_percent(Change change);

#endif
