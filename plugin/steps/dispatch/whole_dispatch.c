// Keeps LLVM from copying a dispatch before registers are allocated, which would put a phi for
// every live value into every handler. The allocator does better with one dispatch, and takes less
// time. Hot handlers get their own copies afterwards (solvers/machine/copies.c).
#include "plugin/ir/estimate.h"
#include "plugin/steps/steps.h"
#include "solvers/graph/dispatch.h"

uint32_t keep_dispatch_whole(Job *job, Machine *machine) {
  if (!shim_has_indirect_jump(machine->code))
    return 0;
  Graph flow = machine_flow(job, machine->code, NULL);
  IndexList dispatches =
      find_dispatches(job, &flow, function_scale(job, machine->function).hot_count);
  FOR_EACH (block, dispatches)
    shim_forbid_copying(machine->code, *block);
  return dispatches.count;
}

uint32_t release_dispatch(Job *job, Machine *machine) {
  (void)job;
  shim_allow_copying(machine->code);
  return 0;
}
