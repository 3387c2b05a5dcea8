// Gives an LTO link exact frequencies inside an interpreter, by which to import and inline.
//
// The profile weighs the headers of irreducible loops when it is read. Jump threading then makes
// other blocks the headers, and LLVM guesses their shares. Calls in the hottest handlers can thus
// seem too rare to inline.
//
// The targets of a computed goto stay headers. There, exact counts only made the code larger.
#include "plugin/ir/estimate.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/counts/header_weights.h"
#include "plugin/steps/steps.h"
#include "solvers/graph/dispatch.h"

#include <llvm-c/Core.h>

uint32_t weigh_loop_headers(Job *job, LLVMValueRef function) {
  IrFunction ir = ir_function_read(job, function);
  Graph flow = ir_function_flow(job, &ir);
  IndexList dispatches = find_dispatches(job, &flow, function_scale(job, function).hot_count);
  if (!dispatches.count ||
      !LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(ir.blocks[dispatches.items[0]])))
    return 0;
  const uint64_t *weights = header_weights(job, &flow);
  for (uint32_t block = 0; block < flow.node_count; block++)
    set_header_weight(ir.blocks[block], weights[block]);
  return 1;
}
