// Chooses by the counts who saves each register.
//
// To LLVM a callee-saved register is free, so one cold call can cost every entry six pushes and six
// pops. Here the allocator gets none of them on paths that could do without a frame, and elsewhere
// only as many as pay. It then saves the other values itself, around the calls that need it.
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/calls/frames.h"
#include "plugin/steps/steps.h"
#include "solvers/machine/function.h"

// A handler that was lukewarm in training may be the hottest in use.
static const double SHARE_OF_HOT_COUNT = 0.25;
static const double MIN_SHARE_OF_ENTRIES = 0.1;

// In instructions: a push, a pop and often a move, against a store and a load.
static const double COST_OF_SAVING = 2.5;
static const double COST_OF_SPILLING = 2;

enum { GENERAL_REGISTERS = 15, USUAL_PROLOGUE = 4 };

typedef struct Budget {
  const Graph *flow;
  const RawPressure *pressure;
  uint32_t callee_saved, scratch; // by the function's convention
  double price;                   // of an instruction's size
  double frames;                  // how often one is made
} Budget;

static uint32_t excess(uint32_t wanted, uint32_t available) {
  return wanted > available ? wanted - available : 0;
}

// Of letting the function use `saved` of the callee-saved registers.
static double cost_of(const Budget *budget, uint32_t saved) {
  double cost = COST_OF_SAVING * saved * budget->frames;
  for (uint32_t block = 0; block < budget->flow->node_count; block++) {
    RawPressure wanted = budget->pressure[block];
    cost += COST_OF_SPILLING * (budget->flow->count[block] + budget->price) *
            (wanted.calls * excess(wanted.across_a_call, saved) +
             excess(wanted.at_once, budget->scratch + saved));
  }
  return cost;
}

// All of them, unless fewer than the allocator would take are clearly better.
static uint32_t registers_worth_saving(const Budget *budget) {
  uint32_t taken = 0;
  for (uint32_t block = 0; block < budget->flow->node_count; block++) {
    RawPressure wanted = budget->pressure[block];
    if (wanted.names_callee_saved)
      return budget->callee_saved;
    taken = MAX(taken, MAX(wanted.across_a_call, excess(wanted.at_once, budget->scratch)));
  }
  taken = MIN(taken, budget->callee_saved);
  uint32_t best = budget->callee_saved;
  double lowest = cost_of(budget, taken) - budget->price;
  for (uint32_t saved = taken; saved-- > 0;) {
    double cost = cost_of(budget, saved);
    best = cost < lowest ? saved : best;
    lowest = MIN(cost, lowest);
  }
  return best;
}

uint32_t reserve_callee_saved(Job *job, Machine *machine) {
  double hot_count = profile_scale(job, LLVMGetGlobalParent(machine->function)).hot_count;
  double least = MAX(1, SHARE_OF_HOT_COUNT * hot_count);
  double entries = entry_count(machine->function);
  if (entries < least || !has_plain_frame(machine))
    return 0;
  Frames frames = read_frames(job, machine);
  uint32_t count = frames.flow.node_count;
  RawPressure *pressure = NEW(job, RawPressure, count);
  uint32_t callee_saved = shim_count_callee_saved(machine->code);
  Budget budget = {&frames.flow, pressure, callee_saved, GENERAL_REGISTERS - callee_saved,
                   frames.price};
  if (!shim_read_pressure(machine->code, pressure))
    return 0;
  bool has_frame = false;
  for (uint32_t block = 0; block < count; block++) {
    frames.facts[block].needs_frame |= pressure[block].at_once > budget.scratch;
    has_frame |= frames.facts[block].needs_frame;
  }
  if (!has_frame)
    return 0;

  FramePlan plan = plan_frames(job, &frames.flow, frames.facts, USUAL_PROLOGUE, frames.max_growth);
  bool has_fast_paths = plan.returns >= MAX(least, MIN_SHARE_OF_ENTRIES * entries);
  budget.frames = entries - plan.returns;
  // Inline assembly may need any number of registers at once.
  uint32_t saved = shim_machine_facts(machine->code).has_inline_asm
                       ? budget.callee_saved
                       : registers_worth_saving(&budget);
  uint32_t reserved = 0;
  for (uint32_t block = 0; block < count; block++) {
    bool is_fast = has_fast_paths && plan.is_frameless[block] && plan.count[block] >= NEVER;
    if (is_fast || saved < budget.callee_saved) {
      shim_reserve_callee_saved(machine->code, block, is_fast ? 0 : saved);
      reserved++;
    }
  }
  return reserved;
}
