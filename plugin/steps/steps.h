// The entry point of each row of steps.def. Its hook fixes its type.
#ifndef PGOCO_PLUGIN_STEPS_STEPS_H
#define PGOCO_PLUGIN_STEPS_STEPS_H

#include "plugin/subjects/hot_function.h"
#include "plugin/subjects/machine.h"
#include "plugin/subjects/unit.h"
#include "solvers/machine/plan.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these are types and names to declare
#define HOOK(id, subject, ...) typedef uint32_t id##_Entry(Job *job, subject);
#include "plugin/hooks.def"

#define STEP(id, name, hook, setting, targets, avoids, entry, deed) hook##_Entry entry;
#define CHORE(hook, entry) hook##_Entry entry;
#include "plugin/steps.def"
// NOLINTEND(bugprone-macro-parentheses)

#endif
