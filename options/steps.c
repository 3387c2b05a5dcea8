#include "options/steps.h"

#include <assert.h>

static_assert(STEP_COUNT <= 64, "the option `off` has one bit for each step");

#define HOOK(id, subject, visitor, place, when) static const char id##_IN_WORDS[] = when;
#include "plugin/hooks.def"

static const Step STEPS[] = {
#define STEP(id, name, hook, setting, targets, avoids, entry, deed)                                \
  {name, "pgoco-" name, hook##_IN_WORDS, setting, targets, avoids, deed},
#define CHORE(...)
#include "plugin/steps.def"
};

// The values of `until` that come before the steps' names.
enum { UNTIL_END, UNTIL_START, UNTIL_FIRST_STEP };

const Step *step_at(StepId step) {
  return &STEPS[step];
}

const char *step_name(uint32_t index) {
  return index < STEP_COUNT ? STEPS[index].name : NULL;
}

const char *last_step_name(uint32_t index) {
  static const char *const ENDS[] = {[UNTIL_END] = "end", [UNTIL_START] = "start"};
  return index < UNTIL_FIRST_STEP ? ENDS[index] : step_name(index - UNTIL_FIRST_STEP);
}

const char *function_kind_name(uint32_t index) {
  static const char *const NAMES[] = {"calls setjmp", "has a split stack", "is built for size",
                                      "has only predicted counts"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

bool step_is_on(StepId step, const Options *options) {
  bool is_reached = options->until == UNTIL_END || UNTIL_FIRST_STEP + step <= options->until;
  return options->enable && is_reached && !(options->off >> step & 1) &&
         options_hold(options, STEPS[step].setting);
}
