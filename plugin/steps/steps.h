// The entry point of each row of steps.def. Its hook fixes its type.
#ifndef PGOCO_STEPS_STEPS_H
#define PGOCO_STEPS_STEPS_H

#include "machine/plan.h"
#include "subjects/hot_function.h"
#include "subjects/machine.h"
#include "subjects/unit.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these are types and names to declare
#define HOOK(id, subject, ...) typedef uint32_t id##_Entry(Job *job, subject);
#include "plugin/hooks.def"

#define STEP(id, name, hook, setting, targets, avoids, entry, deed) hook##_Entry entry;
#define CHORE(hook, entry) hook##_Entry entry;
#include "plugin/steps.def"
// NOLINTEND(bugprone-macro-parentheses)

#endif
