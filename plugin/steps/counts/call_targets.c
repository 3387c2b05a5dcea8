// Mends the targets of indirect calls, which a profile loses when several runs add to one raw file.
//
// That is clang's default (default_%m.profraw). The file holds targets as addresses, and these
// differ from run to run in a PIE, so only those of the last run get their names. The others become
// "unknown". LLVM then promotes no call, or takes its fallback to be as likely as its target. Here
// the last run speaks for all.
//
// That pays where a program has more branches than the processor can remember. In small ones the
// code that LLVM then inlines cost up to 1% more instructions.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/steps.h"

// A target in a library that was not instrumented is unknown too. That is told apart by a sample of
// the whole profile: such a target seldom shares a call with a known one.
enum { SAMPLED_FUNCTIONS = 4000, MIN_SAMPLED_CALLS = 4 };
static const double MIN_MIXED_SHARE = 0.5;

// Of the unknown runs, those that stay with the fallback, lest it count as cold.
static const double DOUBT = 1.0 / 32;

static bool lost_its_targets(const char *profile_path) {
  TargetSample sample = shim_sample_call_targets(profile_path, SAMPLED_FUNCTIONS);
  return sample.with_known >= MIN_SAMPLED_CALLS &&
         sample.with_both >= MIN_MIXED_SHARE * sample.with_known;
}

typedef struct Damaged {
  CallTargets known; // with their mended counts
  double total;
} Damaged;

// No targets are known if there is nothing to mend, or nothing to mend it by.
static Damaged assess(Job *job, LLVMValueRef call) {
  Damaged damaged = {0};
  CallTargets targets = indirect_targets(job, call);
  double known = 0, unknown = 0;
  FOR_EACH (target, targets)
    *(target->profile_key == UNKNOWN_TARGET ? &unknown : &known) += target->count;
  if (unknown == 0)
    return damaged;
  FOR_EACH (target, targets) {
    damaged.total = target->count / target->share;
    if (target->profile_key != UNKNOWN_TARGET)
      PUSH(job, damaged.known,
           {target->profile_key, target->count * (1 + (1 - DOUBT) * unknown / known)});
  }
  return damaged;
}

uint32_t mend_call_targets(Job *job, Unit *unit) {
  if (profile_scale(job, unit->module).hot_blocks < (double)unit->options.large)
    return 0;
  bool has_asked = false;
  uint32_t total = 0;
  FOR_FUNCTIONS (function, unit->module) {
    if (!step_takes(job, unit, STEP_CALL_TARGETS, function))
      continue;
    uint32_t mended = 0;
    FOR_BLOCKS (block, function)
      FOR_INSTRUCTIONS (call, block) {
        Damaged damaged = assess(job, call);
        if (!damaged.known.count)
          continue;
        if (!has_asked && !lost_its_targets(unit->surroundings.profile_path))
          return 0;
        has_asked = true;
        set_indirect_targets(job, call, damaged.known, damaged.total);
        mended++;
      }
    report_step(STEP_CALL_TARGETS, function, mended);
    total += mended;
  }
  return total;
}
