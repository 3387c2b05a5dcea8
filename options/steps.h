// The steps as users see them, and the options that turn them off. plugin/steps.def lists them.
#ifndef PGOCO_OPTIONS_STEPS_H
#define PGOCO_OPTIONS_STEPS_H

#include "options/options.h"

typedef enum StepId {
#define STEP(id, ...) id,
#define CHORE(...)
#include "plugin/steps.def"
  STEP_COUNT
} StepId;

// The two that are named are 64-bit ELF targets.
typedef enum Targets {
  ON_X86_64 = 1 << 0,
  ON_AARCH64 = 1 << 1,
  ON_OTHERS = 1 << 2,
  ON_BOTH = ON_X86_64 | ON_AARCH64,
  ON_ANY = ON_BOTH | ON_OTHERS,
} Targets;

// The kinds of function in which a step would be unsafe, or would not pay. Binaries hold these
// numbers, so a new kind goes last.
enum {
  NO_FUNCTION = 0,
  IF_SETJMP = 1 << 0,
  IF_SPLIT_STACK = 1 << 1,
  IF_FOR_SIZE = 1 << 2,
  IF_ESTIMATED = 1 << 3,
};

typedef struct Step {
  const char *name;
  const char *remark_name; // for -Rpass
  const char *when;
  const char *setting; // that it needs, as "flag" or "option=value"
  Targets targets;
  unsigned avoids;
  const char *deed;
} Step;

const Step *step_at(StepId step);

// Null past the last step.
const char *step_name(uint32_t index);

// The values of the option `until`.
const char *last_step_name(uint32_t index);

// What holds for a function of the kind `1 << index`, such as "calls setjmp". Null past the last.
const char *function_kind_name(uint32_t index);

bool step_is_on(StepId step, const Options *options);

#endif
