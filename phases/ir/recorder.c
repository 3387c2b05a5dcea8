#include "phases/ir/recorder.h"

#include "options/options.h"
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "solvers/graph/loops.h"
#include "support/file.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

struct Recorder {
  const char *path;
  Text log;
  Map numbers;            // of functions, by name: a function may be freed and its address reused
  LIST(uint64_t) digests; // of each function's latest features; 0 before its first
};

static const char *path_in(Job *job, const char *directory, LLVMModuleRef module) {
  size_t length = 0;
  const char *name = LLVMGetModuleIdentifier(module, &length);
  return formatted(job, "%s/%.100s.%016" PRIx64 ".log", directory,
                   basename(string_copy(job, name, length)), hash_bytes(name, length));
}

Recorder *recorder_new(Job *job, const char *path, LLVMModuleRef module) {
  Recorder *recorder = NEW(job, Recorder, 1);
  struct stat status;
  bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
  recorder->path = is_directory ? path_in(job, path, module) : path;
  text_add(job, &recorder->log, PASS_LOG_MAGIC "\t%d\nfeatures\t%s\tloop_depth\nclues\t%d\n",
           PASS_LOG_VERSION, names_joined(job, function_feature_name, "\t"), CLUE_COUNT);
  // The last save comes too late to fail the compile.
  recorder_save(job, recorder);
  return recorder;
}

static uint32_t number_of(Job *job, Recorder *recorder, LLVMValueRef function) {
  uint32_t number =
      map_intern(job, &recorder->numbers, name_key(function), recorder->digests.count);
  if (number < recorder->digests.count)
    return number;
  PUSH(job, recorder->digests, 0);
  const char *name = printable(job, value_name(job, function));
  text_add(job, &recorder->log, "function\t%u\t%s\n", number, *name ? name : "?");
  return number;
}

static uint32_t loop_depth(Job *job, LLVMValueRef function) {
  JobMark mark = job_mark(job);
  Graph graph = ir_function_read(job, function).branches;
  Dominators dominators = find_dominators(job, &graph);
  Loops loops = find_loops(job, &graph, &dominators);
  uint32_t depth = 0;
  for (uint32_t block = 0; block < graph.node_count; block++)
    depth = MAX(depth, loops.depth[block]);
  job_release(job, mark);
  return depth;
}

static void add_features(Job *job, Recorder *recorder, const FunctionFeatures *features) {
  for (uint32_t i = 0; i < FUNCTION_FEATURE_COUNT; i++)
    text_add(job, &recorder->log, "\t%u", features->of[i]);
}

static void add_row(Job *job, Recorder *recorder, const PassEvent *event, LLVMValueRef function,
                    PassResult result) {
  if (LLVMIsDeclaration(function))
    return;
  uint32_t number = number_of(job, recorder, function);
  uint64_t *digest = &recorder->digests.items[number];
  uint64_t before = *digest;
  FunctionFeatures features = {0};
  if (!before || result == PASS_CHANGED) {
    features = function_features(function);
    *digest = hash_bytes(&features, sizeof features);
  }
  // A pass over many functions does not say which of them it has changed.
  if (result == PASS_CHANGED && (event->unit == ON_MODULE || event->unit == ON_CALL_CYCLE) &&
      (!before || before == *digest))
    result = PASS_UNCHANGED;
  text_add(job, &recorder->log, "pass\t%u\t%s\t%s", number, event->pass, pass_result_name(result));
  if (!before || result == PASS_CHANGED) {
    add_features(job, recorder, &features);
    text_add(job, &recorder->log, "\t%u", loop_depth(job, function));
  }
  text_add(job, &recorder->log, "\n");
}

void record_pass(Job *job, Recorder *recorder, const PassEvent *event, PassResult result) {
  if (event->unit == ON_MODULE)
    FOR_FUNCTIONS (function, event->module)
      add_row(job, recorder, event, function, result);
  for (size_t i = 0; i < event->function_count; i++)
    add_row(job, recorder, event, event->functions[i], result);
}

void record_look(Job *job, Recorder *recorder, LLVMValueRef function,
                 const FunctionFeatures *seen) {
  text_add(job, &recorder->log, "look\t%u", number_of(job, recorder, function));
  add_features(job, recorder, seen);
  text_add(job, &recorder->log, "\n");
}

void record_question(Job *job, Recorder *recorder, LLVMValueRef function, const Clues *clues) {
  text_add(job, &recorder->log, "ask\t%u", number_of(job, recorder, function));
  FOR_EACH (clue, *clues)
    text_add(job, &recorder->log, "\t%u", *clue);
  text_add(job, &recorder->log, "\n");
}

void recorder_save(Job *job, const Recorder *recorder) {
  const char *rows = recorder->log.items;
  const char *log = formatted(job, "%s%s", rows, pass_log_end(job, rows));
  file_write(job, recorder->path, log, strlen(log));
}
