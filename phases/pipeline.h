// What is known of the passes in LLVM's stock pipelines.
#ifndef PGOCO_PHASES_PIPELINE_H
#define PGOCO_PHASES_PIPELINE_H

#include "support/job.h"

typedef struct KnownPass {
  const char *name;
  uint32_t level;        // the lowest that runs it
  float threshold_scale; // multiplies the threshold for skipping it; 0 if it is never skipped
  bool is_checkpoint;    // the function's features are counted anew before it
} KnownPass;

// Few enough for a set of them to be one word.
enum { KNOWN_PASS_COUNT = 45 };

// These passes also mark the stages of a pipeline.
enum {
  PASS_UNKNOWN,
  PASS_INLINE,
  PASS_FUNCTION_ATTRS, // first runs when the profile has been counted or read
  PASS_FLOAT2INT,      // opens the stage that follows inlining
  PASS_PROFILE_GEN,
  PASS_PROFILE_USE,
};

const KnownPass *known_pass(uint32_t index);
uint32_t known_pass_index(const char *name);

// Null past the last one.
const char *known_pass_name(uint32_t index);

#endif
