#include "phases/pipeline.h"

#include <assert.h>
#include <string.h>

// Values of `threshold_scale`. A pass is skipped more readily if its changes seldom matter, or are
// mostly made by later passes too.
#define VITAL 0.5F
#define USUAL 1.0F
#define MODEST 3.0F
#define MINOR 6.0F

// A pass that is not here is never vetoed. Nor is one that lowers or canonicalises, although LLVM
// calls some of those optional: a loop pass crashes on a loop that lcssa has not seen. Programs
// rely on tailcallelim for the depth of their stacks. Nor are loop-idiom and aggressive-instcombine
// skipped: they seldom find anything, but one find can be a tenth of a program's work.
static const KnownPass PASSES[] = {
    [PASS_UNKNOWN] = {"unknown", 1},
    [PASS_INLINE] = {"inline", 1},
    [PASS_FUNCTION_ATTRS] = {"function-attrs", 1},
    [PASS_FLOAT2INT] = {"float2int", 1, USUAL},
    [PASS_PROFILE_GEN] = {"ctx-instr-gen", 1}, // also LLVM's name for pgo-instr-gen, its twin
    [PASS_PROFILE_USE] = {"pgo-instr-use", 1},
    {"sroa", 1, VITAL},
    {"early-cse", 1, MODEST},
    {"speculative-execution", 2},
    {"jump-threading", 2, USUAL},
    {"correlated-propagation", 2, MODEST},
    {"simplifycfg", 1, USUAL},
    {"instcombine", 1, MODEST},
    {"aggressive-instcombine", 2},
    {"libcalls-shrinkwrap", 1, USUAL},
    {"tailcallelim", 1},
    {"reassociate", 1, USUAL, .is_checkpoint = true},
    {"constraint-elimination", 2, MINOR},
    {"loop-simplify", 1},
    {"lcssa", 1},
    {"loop-instsimplify", 1, MINOR},
    {"loop-simplifycfg", 1, MINOR},
    {"licm", 1, VITAL},
    {"loop-rotate", 1},
    {"simple-loop-unswitch", 3},
    {"loop-idiom", 1},
    {"indvars", 1},
    {"loop-deletion", 1, MODEST},
    {"loop-unroll-full", 1},
    {"vector-combine", 1, USUAL},
    {"mldst-motion", 2, USUAL},
    {"gvn", 2, VITAL, .is_checkpoint = true},
    {"sccp", 1, MINOR},
    {"bdce", 1, MINOR},
    {"adce", 1, MINOR},
    {"memcpyopt", 1, MODEST},
    {"dse", 2, MODEST},
    {"chr", 3},
    {"loop-vectorize", 2},
    {"infer-alignment", 1, USUAL},
    {"loop-load-elim", 1, USUAL},
    {"slp-vectorizer", 2, VITAL},
    {"loop-unroll", 2},
    {"instsimplify", 1, USUAL},
    {"div-rem-pairs", 1, USUAL},
};

static_assert(COUNT_OF(PASSES) == KNOWN_PASS_COUNT, "KNOWN_PASS_COUNT is out of date");

const KnownPass *known_pass(uint32_t index) {
  return &PASSES[index];
}

uint32_t known_pass_index(const char *name) {
  for (uint32_t index = 0; index < KNOWN_PASS_COUNT; index++)
    if (strcmp(PASSES[index].name, name) == 0)
      return index;
  return PASS_UNKNOWN;
}

const char *known_pass_name(uint32_t index) {
  return index < KNOWN_PASS_COUNT ? PASSES[index].name : NULL;
}
