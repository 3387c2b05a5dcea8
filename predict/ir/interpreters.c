// An interpreter needs little of a profile: its dispatch is hot, its handlers are taken to be
// equally so, and the model knows error paths and type tests.
#include "predict/ir/interpreters.h"

#include "plugin/ir/estimate.h"
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "solvers/graph/dispatch.h"
#include "solvers/graph/frequency.h"

// Most loops round a narrower switch read options or formats.
enum { MIN_HANDLERS = 16 };

// So many that a loop counts as run, however many tests guard it.
static const double ENTRIES = 0x1p30;

// A block is hot if it runs this often beside a usual handler.
static const double HOT_SHARE = 0.1;

typedef struct Loop {
  double runs_per_entry;
  uint32_t handlers;
} Loop;

static Loop widest_dispatch(Job *job, LLVMValueRef function) {
  IrFunction ir = ir_function_read(job, function);
  Graph flow = flow_solve(job, &ir.branches, ENTRIES);
  IndexList dispatches = find_dispatches(job, &flow, 1);
  Loop widest = {0};
  FOR_EACH (block, dispatches)
    if (graph_out_degree(&flow, *block) > widest.handlers)
      widest = (Loop){flow.count[*block] / ENTRIES, graph_out_degree(&flow, *block)};
  return widest;
}

static void require_dispatch(Job *job, void *function) {
  if (widest_dispatch(job, function).handlers < MIN_HANDLERS)
    job_fail(job, "it has no wide dispatch");
}

// One that is past a limit is none, and must not stop the compile.
bool looks_like_interpreter(LLVMValueRef function) {
  FOR_BLOCKS (block, function)
    if (LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)) >= MIN_HANDLERS)
      return job_run(require_dispatch, function, NULL);
  return false;
}

void estimate_interpreter_heat(Job *job, LLVMValueRef function) {
  Loop loop = widest_dispatch(job, function);
  if (loop.handlers >= MIN_HANDLERS)
    mark_estimated_interpreter(function, HOT_SHARE * loop.runs_per_entry / loop.handlers);
}
