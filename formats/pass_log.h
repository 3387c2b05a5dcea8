// The pass log: what each pass did to each function. It is text, a row a line, with tabs between
// the fields. Logs may be joined end to end.
//
//   pgoco-pass-log VERSION
//   features NAME...
//   function NUMBER NAME                      numbers count up from 0 in each log
//   pass NUMBER PASS RESULT [VALUE...]        the features afterwards, unless they are as they were
//   end CHECKSUM                              of the log's other rows; version 1 has none
//
// A function or loop pass reports its own result, once for each loop. Under a pass over a module or
// a call cycle, a function has changed if its features have. To edit a log, remove its `end` row
// and make its version 1.
//
// The other rows hold the inputs of the predictors, for training/phases:
//
//   clues COUNT
//   look NUMBER VALUE...                      the features that the next questions go by
//   ask NUMBER CLUE...                        about the pass of the next row
#ifndef PGOCO_FORMATS_PASS_LOG_H
#define PGOCO_FORMATS_PASS_LOG_H

#include "support/file.h"

#define PASS_LOG_MAGIC "pgoco-pass-log"

enum { PASS_LOG_VERSION = 2, MOST_LOGGED_PASSES = 512 };

typedef enum PassResult { PASS_UNCHANGED, PASS_CHANGED, PASS_SKIPPED } PassResult;

const char *pass_result_name(uint32_t index);

typedef struct PassRun {
  uint32_t pass; // an index into the log's `passes`
  PassResult result;
  const uint32_t *features;
} PassRun;

typedef struct LoggedFunction {
  const char *name;
  LIST(PassRun) runs;
} LoggedFunction;

typedef LIST(const char *) Names;

typedef struct PassLog {
  Names features, passes;
  LIST(LoggedFunction) functions;
} PassLog;

// The row that ends the log whose other rows are `rows`.
const char *pass_log_end(Job *job, const char *rows);

bool is_pass_log(const File *file);

// A failure names the line.
PassLog pass_log_read(Job *job, const File *file);

#endif
