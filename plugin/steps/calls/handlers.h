// The handlers of a call-threaded interpreter: the functions that one hot indirect call reaches.
#ifndef PGOCO_PLUGIN_STEPS_CALLS_HANDLERS_H
#define PGOCO_PLUGIN_STEPS_CALLS_HANDLERS_H

#include "plugin/subjects/unit.h"

// As many as make a switch a dispatch.
enum { MIN_HANDLERS = 8 };

typedef struct Handler {
  LLVMValueRef function;
  double count;
} Handler;

typedef LIST(Handler) Handlers;

// Those that are worth inlining at `call`, which runs `count` times, and whose addresses may
// change. None if other calls reach them often too.
Handlers find_handlers(Job *job, const Unit *unit, LLVMValueRef call, double count);

// Gives the handlers new addresses in a row, each holding a jump to its code.
typedef struct Slots {
  LLVMValueRef first;
  unsigned shift; // a slot has 1 << shift bytes
} Slots;

// `name` is only a wish.
Slots give_slots(Job *job, Handlers handlers, const char *name);

#endif
