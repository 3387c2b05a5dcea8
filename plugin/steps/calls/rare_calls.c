// Keeps rare calls from costing registers on hot paths.
//
// A value that is live across any call, however rare, competes for the few registers that calls
// keep. An interpreter then spills its program counter, and a small function pushes and pops on
// every entry for the sake of its error path. Here a rare call pays for itself instead: the
// allocator takes it to keep all registers, and the live ones are saved around it.
//
// AArch64 has registers to spare. After longjmp, a save slot could hold another call's value.
#include "plugin/ir/estimate.h"
#include "plugin/steps/steps.h"

// A block is rare below this share of the function's entries, or of its hottest block.
static const double SHARE_OF_ENTRIES = 0.05;
static const double SHARE_OF_HOTTEST = 0.01;

// Saving takes code at every call. Deeper into rare code, the allocator does better by moving
// values out of the way once.
static bool is_next_to_common_code(const Graph *flow, uint32_t block, double common) {
  FOR_IN_EDGES (edge, flow, block)
    if (!edge->indirect && flow->count[edge->from] >= common)
      return true;
  return false;
}

// An exception would skip the restores, and a call that never returns needs none. Saves cannot go
// between a call and its arguments on the stack.
static bool can_save_around(const Graph *flow, const RawCall *call) {
  return !call->is_pseudo && !call->is_bundled && call->has_register_mask &&
         call->closes_call_frame && call->stack_bytes == 0 && !call->may_throw_to_pad &&
         graph_out_degree(flow, call->block) > 0;
}

uint32_t spare_registers_from_rare_calls(Job *job, Machine *machine) {
  size_t call_count = shim_count_calls(machine->code);
  if (call_count == 0 || shim_machine_facts(machine->code).has_funclets)
    return 0;
  Graph flow = machine_flow(job, machine->code, NULL);
  double hottest = graph_max_count(&flow);
  if (hottest < function_scale(job, machine->function).hot_count)
    return 0;
  double common = MAX(SHARE_OF_ENTRIES * flow.count[0], SHARE_OF_HOTTEST * hottest);
  RawCall *calls = NEW(job, RawCall, call_count);
  shim_read_calls(machine->code, calls);
  uint32_t spared = 0;
  for (uint32_t call = 0; call < call_count; call++) {
    uint32_t block = calls[call].block;
    if (flow.count[block] < common && is_next_to_common_code(&flow, block, common) &&
        can_save_around(&flow, &calls[call])) {
      shim_keep_registers_across(machine->code, call);
      spared++;
    }
  }
  return spared;
}
