// Writes the pass log. formats/pass_log.h describes it.
#ifndef PGOCO_PHASES_IR_RECORDER_H
#define PGOCO_PHASES_IR_RECORDER_H

#include "formats/pass_log.h"
#include "phases/history.h"
#include "phases/ir/function_features.h"
#include "phases/ir/watch.h"

typedef struct Recorder Recorder;

// `path` is a file, or a directory in which each module gets one. Fails if it cannot be written.
Recorder *recorder_new(Job *job, const char *path, LLVMModuleRef module);

// Logs a row for each function that the pass covers.
void record_pass(Job *job, Recorder *recorder, const PassEvent *event, PassResult result);

// What the predictors are given.
void record_look(Job *job, Recorder *recorder, LLVMValueRef function, const FunctionFeatures *seen);
void record_question(Job *job, Recorder *recorder, LLVMValueRef function, const Clues *clues);

void recorder_save(Job *job, const Recorder *recorder);

#endif
