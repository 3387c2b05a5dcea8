// Takes moves off hot paths, once registers are allocated (solvers/machine/swaps.h).
//
// The allocator splits a value's life for the sake of a cold call, and often does so at the ends of
// a whole handler. It is too late to choose again, but not to rename.
#include "plugin/ir/estimate.h"
#include "plugin/steps/steps.h"
#include "solvers/machine/swaps.h"

#include <llvm-c/Core.h>

// For its size, an instruction must save this share of a hot count in runs.
static const double PRICE_OF_SIZE = 0.25;

// Control may leave or enter these in the middle.
static const unsigned IS_DELICATE = HOLDS_LABEL | HOLDS_ASM_GOTO | HOLDS_BUNDLE;

typedef struct Swapper {
  ShimMachine *machine;
  AllocatedCode code;
  uint32_t *first_instruction; // of each block
  uint32_t *on_edge;           // for each edge, its new block or 0
} Swapper;

static void read_registers(Job *job, Swapper *swapper) {
  const Graph *flow = &swapper->code.flow;
  uint32_t *first = NEW(job, uint32_t, flow->node_count + 1);
  for (uint32_t block = 0; block < flow->node_count; block++)
    first[block + 1] = first[block] + flow->size[block];
  BlockRegisters *blocks = NEW(job, BlockRegisters, flow->node_count);
  RegisterUse *uses = NEW(job, RegisterUse, first[flow->node_count]);
  for (uint32_t block = 0; block < flow->node_count; block++) {
    RawRegisters raw = shim_read_registers(swapper->machine, block, uses + first[block]);
    blocks[block] = (BlockRegisters){raw.live_in, raw.is_analysable && !(raw.holds & IS_DELICATE),
                                     raw.is_landing_pad || (raw.holds & IS_DELICATE)};
    for (RegisterUse *use = uses + first[block]; use < uses + first[block + 1]; use++)
      use->fixed |= use->is_terminator && !raw.is_analysable ? UINT16_MAX : 0;
  }
  swapper->first_instruction = first;
  swapper->code.blocks = blocks;
  swapper->code.instructions = uses;
  swapper->code.scratch = shim_scratch_registers(swapper->machine);
}

static void repair(Swapper *swapper, const Repair *repair) {
  uint32_t block = repair->block;
  uint32_t before = NONE;
  if (repair->edge) {
    uint32_t *gate = &swapper->on_edge[repair->edge - swapper->code.flow.edges];
    if (!*gate) {
      *gate = shim_add_jump_to(swapper->machine, repair->edge->to);
      shim_redirect(swapper->machine, repair->edge->from, repair->edge->to, *gate);
    }
    block = *gate;
  } else if (repair->position < swapper->code.flow.size[block]) {
    before = swapper->first_instruction[block] + repair->position;
  }
  for (uint32_t i = 0; i < repair->move_count; i++)
    shim_add_move(swapper->machine, block, before, repair->moves[i].to, repair->moves[i].from);
}

static void apply(Swapper *swapper, const Swap *swap) {
  RegisterPair pair = {swap->first, swap->second};
  FOR_EACH (renaming, swap->renamings)
    shim_swap_in_instruction(swapper->machine, renaming->instruction, pair, renaming->inputs,
                             renaming->outputs);
  FOR_EACH (block, swap->entered_blocks)
    shim_swap_on_entry(swapper->machine, *block, pair);
  FOR_EACH (each, swap->repairs)
    repair(swapper, each);
}

uint32_t swap_registers(Job *job, Machine *machine) {
  double hot_count = MAX(function_scale(job, machine->function).hot_count, 1);
  MachineFacts facts = shim_machine_facts(machine->code);
  uint32_t *sizes = NEW(job, uint32_t, facts.block_count);
  shim_count_instructions(machine->code, sizes);
  Swapper swapper = {machine->code, {machine_flow(job, machine->code, sizes)}};
  const Graph *flow = &swapper.code.flow;
  if (graph_max_count(flow) < hot_count || facts.has_funclets)
    return 0;
  read_registers(job, &swapper);
  Swaps swaps = find_swaps(job, &swapper.code, PRICE_OF_SIZE * hot_count);
  swapper.on_edge = NEW(job, uint32_t, flow->edge_count);
  shim_number_instructions(machine->code);
  FOR_EACH (swap, swaps)
    apply(&swapper, swap);
  for (uint32_t edge = 0; edge < flow->edge_count; edge++)
    if (swapper.on_edge[edge])
      shim_recompute_live_ins(machine->code, swapper.on_edge[edge]);
  return swaps.count;
}
