// The rounds of a profile-guided build, made of the user's own commands.
//
//   1. Build with counters, and train.
//   2. Build by that profile, with counters that go in after inlining, and train again.
//   3. Build by both profiles.
#ifndef PGOCO_TOOLS_CYCLE_CYCLE_H
#define PGOCO_TOOLS_CYCLE_CYCLE_H

#include "cycle/journal.h"
#include "options/options.h"
#include "support/text.h"

typedef struct Recipe {
  const Options *options;
  const char *build;        // a shell command
  const char *kept_profile; // where to keep it; unused if the options give one
  StringList user_flags;
  StringList plugin_flags;
} Recipe;

// Returns what the last round made.
ProductList cycle_run(Job *job, const Recipe *recipe);

#endif
