// A watch follows one run of the optimiser pass by pass, to skip passes and to log them.
#ifndef PGOCO_PHASES_IR_WATCH_H
#define PGOCO_PHASES_IR_WATCH_H

#include "plugin/shim/shim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum PassUnit {
  ON_FUNCTION,
  ON_LOOP,
  ON_CALL_CYCLE,
  ON_MODULE,
  ON_WHAT_IS_GONE, // the pass has deleted or split its loop or its call cycle
} PassUnit;

typedef struct PassEvent {
  const char *pass; // as `opt -passes=` spells it, always at one address; null for a pass manager
  PassUnit unit;
  LLVMModuleRef module;          // only for ON_MODULE
  const LLVMValueRef *functions; // for a loop, the function that holds it
  size_t function_count;
} PassEvent;

typedef struct PassWatch PassWatch;

// Null if the settings are bad or there is no memory.
PassWatch *watch_begin(const char *settings);
void watch_end(PassWatch *watch);

// Told while a stock pipeline is built, before any pass runs.
void watch_preview(PassWatch *watch, PipelinePoint point);

// Whether the watch has seen the module, and neither it nor the settings ask for anything.
bool watch_is_idle(const PassWatch *watch);

// Asked before each optional pass, and never before a required one.
bool watch_allows(PassWatch *watch, const PassEvent *event);

void watch_saw(PassWatch *watch, const PassEvent *event, bool changed);

#ifdef __cplusplus
}
#endif

#endif
