// Gives LLVM's code generator exact block counts, so that it sees where an interpreter's heat is.
#include "plugin/ir/estimate.h"
#include "plugin/steps/counts/header_weights.h"
#include "plugin/steps/steps.h"

uint32_t pass_on_counts(Job *job, Machine *machine) {
  if (is_estimated(machine->function) && !shim_has_indirect_jump(machine->code))
    return 0;
  Graph flow = machine_flow(job, machine->code, NULL);
  shim_set_header_weights(machine->code, header_weights(job, &flow));
  return 1;
}
