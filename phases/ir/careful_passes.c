// mergefunc and iroutliner let one piece of code stand for another that looks the same. But they
// overlook some of what code promises to the optimiser, and the later passes then believe one
// piece's promises of the other.
#include "phases/ir/careful_passes.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/shim/shim.h"
#include "support/map.h"
#include "support/random.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

static const char LABEL_KIND[] = "pgoco.label";
static const char OUTLINED_PREFIX[] = "outlined_ir_func_";

void run_stock(Job *job, const Code *code, MoveId move) {
  const char *pipeline = move_at(move)->pipeline;
  LLVMPassBuilderOptionsRef tuning = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(code->module, pipeline, code->target, tuning);
  LLVMDisposePassBuilderOptions(tuning);
  if (error) {
    LLVMConsumeError(error);
    job_fail(job, "LLVM refuses the pipeline '%s'", pipeline);
  }
}

// ---- mergefunc ----

// Hashes the nodes nested in `node`. A loop's node also holds itself and its source lines, which
// tell the optimiser nothing and are left out.
static uint64_t with_operands(Job *job, uint64_t key, LLVMValueRef node) {
  Operands operands = node_operands(job, node);
  FOR_EACH (operand, operands)
    if (*operand && *operand != node && LLVMIsAMDNode(*operand) &&
        LLVMGetMetadataKind(LLVMValueAsMetadata(*operand)) != LLVMDILocationMetadataKind)
      key = scramble(key + (uintptr_t)*operand);
  return key;
}

static void dispose_entries(void *entries) {
  LLVMDisposeValueMetadataEntries(entries);
}

// Tells apart the nodes that are nested in the instruction's metadata. 0 if there are none.
static uint64_t nested_metadata_key(Job *job, LLVMValueRef instruction) {
  JobMark mark = job_mark(job);
  size_t count = 0;
  LLVMValueMetadataEntry *entries =
      LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
  job_defer(job, dispose_entries, entries);
  uint64_t key = 0;
  for (unsigned i = 0; i < count; i++) {
    LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
    key = with_operands(job, key, LLVMMetadataAsValue(context_of(instruction), node));
  }
  job_release(job, mark);
  return key;
}

static LLVMValueRef label_for(Job *job, Map *labels, LLVMValueRef instruction) {
  uint64_t key = nested_metadata_key(job, instruction);
  if (!key)
    return NULL;
  LLVMContextRef context = context_of(instruction);
  LLVMMetadataRef number = integer_node(context, 32, map_intern(job, labels, key, labels->count));
  return LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &number, 1));
}

// Null `labels` takes them off.
static void set_labels(Job *job, LLVMModuleRef module, Map *labels) {
  unsigned kind =
      LLVMGetMDKindIDInContext(LLVMGetModuleContext(module), LABEL_KIND, sizeof LABEL_KIND - 1);
  FOR_FUNCTIONS (function, module)
    FOR_BLOCKS (block, function)
      FOR_INSTRUCTIONS (instruction, block)
        if (LLVMHasMetadata(instruction))
          LLVMSetMetadata(instruction, kind, labels ? label_for(job, labels, instruction) : NULL);
}

// mergefunc takes any two nested metadata nodes for equal, and so merges a function that reads an
// `int *` with one that reads a `float *`. It does compare numbers, so each instruction is labelled
// with one that stands for its nodes.
static void merge_functions(Job *job, const Code *code) {
  JobMark mark = job_mark(job);
  set_labels(job, code->module, &(Map){0});
  run_stock(job, code, MERGEFUNC);
  set_labels(job, code->module, NULL);
  job_release(job, mark);
}

// ---- iroutliner ----

static bool has_one_processor(LLVMModuleRef module) {
  const char *first = NULL;
  FOR_FUNCTIONS (function, module) {
    if (LLVMIsDeclaration(function))
      continue;
    const char *features = string_attribute(function, "target-features");
    features = features ? features : "";
    if (first && strcmp(features, first) != 0)
      return false;
    first = features;
  }
  return true;
}

// An outlined function is a copy of its first region, with that region's flags (such as nsw), its
// metadata and its processor's features.
static void outline(Job *job, const Code *code) {
  JobMark mark = job_mark(job);
  if (has_one_processor(code->module))
    run_stock(job, code, IROUTLINER);
  FOR_FUNCTIONS (function, code->module)
    if (strncmp(value_name(job, function), OUTLINED_PREFIX, sizeof OUTLINED_PREFIX - 1) == 0)
      shim_drop_promises(function);
  job_release(job, mark);
}

void run_carefully(Job *job, const Code *code, MoveId move) {
  if (move == MERGEFUNC)
    merge_functions(job, code);
  else if (move == IROUTLINER)
    outline(job, code);
  else
    run_stock(job, code, move);
}
