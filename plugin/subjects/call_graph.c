#include "plugin/subjects/call_graph.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/shim/shim.h"

#include <string.h>

typedef struct Caller {
  LLVMValueRef function;
  CallerCheck *check;
  const char *settings;
  double *block_counts;
} Caller;

typedef struct Collector {
  ModuleCalls calls;
  Map by_profile_key; // filled when the first indirect call needs it
  uint32_t *sizes;
  EdgeList edges;
} Collector;

static bool makes_calls(LLVMValueRef function) {
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (instruction, block)
      if (is_call(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
          !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
        return true;
  return false;
}

// Only calls need the counts, so a function without any keeps its zeros.
static void count_blocks(Job *job, void *context) {
  const Caller *caller = context;
  if (caller->check)
    caller->check(job, caller->function, caller->settings);
  if (!makes_calls(caller->function))
    return;
  IrFunction ir = ir_function_read(job, caller->function);
  Graph flow = ir_function_flow(job, &ir);
  memcpy(caller->block_counts, flow.count, flow.node_count * sizeof *flow.count);
}

static uint32_t target_index(Job *job, Collector *collector, uint64_t profile_key) {
  if (!collector->by_profile_key.count)
    for (uint32_t i = 0; i < collector->calls.functions.count; i++)
      map_intern(job, &collector->by_profile_key,
                 shim_profile_key(collector->calls.functions.items[i]), i);
  return map_get(&collector->by_profile_key, profile_key);
}

static void add_call(Job *job, Collector *collector, uint32_t caller, LLVMValueRef call,
                     double count) {
  LLVMValueRef callee = direct_callee(call);
  if (callee)
    PUSH(job, collector->edges, {caller, function_index(&collector->calls, callee), count});
  CallTargets targets = indirect_targets(job, call);
  FOR_EACH (target, targets) {
    uint32_t index = target_index(job, collector, target->profile_key);
    if (index != NONE)
      PUSH(job, collector->edges, {caller, index, count * target->share, .indirect = true});
  }
}

static void add_calls(Job *job, Collector *collector, uint32_t index, const Caller *caller) {
  const double *count = caller->block_counts;
  FOR_BLOCKS (block, caller->function) {
    FOR_INSTRUCTIONS (instruction, block) {
      collector->sizes[index]++;
      if (*count >= NEVER && is_call(instruction))
        add_call(job, collector, index, instruction, *count);
    }
    count++;
  }
}

ModuleCalls module_calls(Job *job, LLVMModuleRef module, CallerCheck *check, const char *settings) {
  Collector collector = {0};
  ModuleCalls *calls = &collector.calls;
  FOR_FUNCTIONS (function, module) {
    map_intern(job, &calls->function_index, (uintptr_t)function, calls->functions.count);
    PUSH(job, calls->functions, function);
  }
  uint32_t count = calls->functions.count;
  calls->is_counted = NEW(job, bool, count);
  collector.sizes = NEW(job, uint32_t, count);
  for (uint32_t index = 0; index < count; index++) {
    LLVMValueRef function = calls->functions.items[index];
    if (LLVMIsDeclaration(function) || entry_count(function) <= 0)
      continue;
    Caller caller = {function, check, settings, NEW(job, double, LLVMCountBasicBlocks(function))};
    calls->is_counted[index] = job_run(count_blocks, &caller, NULL);
    if (calls->is_counted[index])
      add_calls(job, &collector, index, &caller);
  }
  if (count)
    calls->graph = graph_build(
        job, (PgocoGraph){count, collector.sizes, collector.edges.count, collector.edges.items});
  return *calls;
}
