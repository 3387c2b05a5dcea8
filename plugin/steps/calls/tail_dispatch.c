// Keeps LLVM from promoting the calls by which handlers go on to each other.
//
// Such a call is one jump. Promoted, it is a chain of tests for the handlers that came next in
// training, and those are inlined, with their own chains. The result is fitted to one script, and
// needs so many registers that each handler gets a frame.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/calls/handlers.h"
#include "plugin/steps/calls/inlining.h"
#include "plugin/steps/steps.h"
#include "support/map.h"

static bool goes_on_to_its_like(LLVMValueRef call) {
  return LLVMIsACallInst(call) && !LLVMIsAConstant(LLVMGetCalledValue(call)) &&
         LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(function_of(call)) &&
         has_metadata(call, "prof") && is_followed_by_return(call);
}

typedef struct Candidate {
  LLVMValueRef function;
  LIST(LLVMValueRef) calls;
  uint32_t family; // of those with its type
} Candidate;

// Wrappers and virtual methods pass calls on too, but not to each other.
static bool reaches_one_of(Job *job, const Candidate *candidate, const Map *keys) {
  FOR_EACH (call, candidate->calls) {
    CallTargets targets = indirect_targets(job, *call);
    FOR_EACH (target, targets)
      if (map_get(keys, target->profile_key) != NONE)
        return true;
  }
  return false;
}

uint32_t keep_tail_dispatch(Job *job, Unit *unit) {
  LIST(Candidate) candidates = {0};
  Map families = {0};
  Map keys = {0};
  FOR_FUNCTIONS (function, unit->module) {
    Candidate candidate = {function};
    if (entry_count(function) > 0)
      FOR_BLOCKS (block, function)
        FOR_INSTRUCTIONS (call, block)
          if (goes_on_to_its_like(call))
            PUSH(job, candidate.calls, call);
    if (!candidate.calls.count)
      continue;
    candidate.family =
        map_intern(job, &families, (uintptr_t)LLVMGlobalGetValueType(function), families.count);
    map_intern(job, &keys, shim_profile_key(function), 0);
    PUSH(job, candidates, candidate);
  }

  uint32_t *members = NEW(job, uint32_t, families.count);
  FOR_EACH (candidate, candidates)
    members[candidate->family] += reaches_one_of(job, candidate, &keys);
  uint32_t kept = 0;
  FOR_EACH (candidate, candidates) {
    if (members[candidate->family] < MIN_HANDLERS ||
        !step_takes(job, unit, STEP_TAIL_DISPATCH, candidate->function))
      continue;
    FOR_EACH (call, candidate->calls)
      set_profile(*call, NULL);
    report_step(STEP_TAIL_DISPATCH, candidate->function, candidate->calls.count);
    kept += candidate->calls.count;
  }
  return kept;
}
