// Lets the hot paths of a function return without its ever having had a frame.
//
// LLVM sets a frame up in one place, which must lead all the code that needs it. One slow path that
// joins the fast one, or two slow paths, and that place is the entry. So every call pays for pushes
// and pops that only the rare ones need. Here the prologue is copied onto each way out of the fast
// paths (solvers/machine/frames.h).
//
// The first step keeps the allocator from giving those paths callee-saved registers. The second
// looks at the finished code afresh, so it is right whatever the allocator did.
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/steps/steps.h"
#include "solvers/machine/frames.h"

// A handler that was lukewarm in training may be the hottest in use.
static const double SHARE_OF_HOT_COUNT = 1.0 / 16;
static const double MIN_SHARE_OF_ENTRIES = 0.1;

enum {
  SCRATCH_REGISTERS = 9, // of x86-64
  USUAL_PROLOGUE = 4,    // this and the next are in instructions
  MAX_GROWTH = 160,
};

// Inline assembly may use the stack without saying so.
static const unsigned NEEDS_FRAME =
    HOLDS_LABEL | HOLDS_INLINE_ASM | HOLDS_BUNDLE | HOLDS_FRAME_SETUP | HOLDS_FRAME_DESTROY;

typedef struct Frames {
  Graph flow;
  FrameFacts *facts;
  uint32_t prologue_size;
  bool prologue_can_move;
} Frames;

// A sanitizer may report from any instruction, and then walks the frames. Other conventions have
// fewer scratch registers, or tail calls that move the stack.
static bool has_plain_frame(const Machine *machine) {
  static const char *const SANITIZERS[] = {"sanitize_address", "sanitize_hwaddress",
                                           "sanitize_memory", "sanitize_thread", "sanitize_type"};
  for (uint32_t i = 0; i < COUNT_OF(SANITIZERS); i++)
    if (has_attribute(machine->function, SANITIZERS[i]))
      return false;
  MachineFacts facts = shim_machine_facts(machine->code);
  unsigned convention = LLVMGetFunctionCallConv(machine->function);
  return (convention == LLVMCCallConv || convention == LLVMFastCallConv ||
          convention == PRESERVE_NONE_CONVENTION) &&
         !has_string_attribute(machine->function, "no_caller_saved_registers") &&
         !facts.has_funclets && !facts.guarantees_tail_calls && !facts.saves_all_for_unwinder &&
         !has_exotic_frame(facts);
}

static Frames read_frames(Job *job, const Machine *machine) {
  uint32_t count = shim_machine_facts(machine->code).block_count;
  RawFrameUse *uses = NEW(job, RawFrameUse, count);
  RawPrologue prologue = shim_read_frame_uses(machine->code, uses);
  Frames frames = {.facts = NEW(job, FrameFacts, count),
                   .prologue_size = prologue.instructions,
                   .prologue_can_move = !prologue.has_call};
  uint32_t *sizes = NEW(job, uint32_t, count);
  for (uint32_t block = 0; block < count; block++) {
    RawFrameUse use = uses[block];
    sizes[block] = use.instructions;
    frames.prologue_can_move &= !(use.holds & HOLDS_FRAME_SETUP); // it has a loop of probes
    frames.facts[block] =
        (FrameFacts){.needs_frame = use.uses_frame || (use.holds & NEEDS_FRAME),
                     .returns = use.returns,
                     .has_plain_branch = use.is_analysable && !(use.holds & HOLDS_ASM_GOTO),
                     .can_copy = !(use.holds & HOLDS_UNCOPYABLE),
                     .can_follow_prologue = !use.is_landing_pad && !use.prologue_clobbers_input};
  }
  frames.flow = machine_flow(job, machine->code, sizes);
  return frames;
}

uint32_t reserve_for_frameless_paths(Job *job, Machine *machine) {
  double least = MAX(1, SHARE_OF_HOT_COUNT *
                            profile_scale(job, LLVMGetGlobalParent(machine->function)).hot_count);
  double entries = entry_count(machine->function);
  if (entries < least || !has_plain_frame(machine))
    return 0;
  Frames frames = read_frames(job, machine);
  uint32_t count = frames.flow.node_count;
  uint32_t *pressure = NEW(job, uint32_t, count);
  if (frames.facts[0].needs_frame || !shim_read_pressure(machine->code, pressure))
    return 0;
  bool has_frame = false;
  for (uint32_t block = 0; block < count; block++)
    has_frame |= frames.facts[block].needs_frame |= pressure[block] > SCRATCH_REGISTERS;
  if (!has_frame)
    return 0;
  FramePlan plan = plan_frames(job, &frames.flow, frames.facts, USUAL_PROLOGUE, MAX_GROWTH);
  if (plan.returns < MAX(least, MIN_SHARE_OF_ENTRIES * entries))
    return 0;
  uint32_t reserved = 0;
  for (uint32_t block = 0; block < count; block++)
    if (plan.is_frameless[block] && plan.count[block] >= NEVER) {
      shim_reserve_callee_saved(machine->code, block);
      reserved++;
    }
  return reserved;
}

static bool was_reserved_for(const Machine *machine) {
  return ledger_read(machine->function, step_name(STEP_SCRATCH_REGISTERS), 0) > 0;
}

// Until here they have also kept LLVM from moving the prologue itself.
uint32_t release_reserved_registers(Job *job, Machine *machine) {
  (void)job;
  if (!was_reserved_for(machine))
    return 0;
  shim_release_callee_saved(machine->code);
  return 1;
}

// `detour` holds the twin of a frameless block, or the gate of an exit.
static void redirect_edges(ShimMachine *code, const Graph *flow, const FramePlan *plan,
                           const uint32_t *detour) {
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++) {
    bool is_from_region = plan->is_frameless[edge->from];
    if (plan->has_twin[edge->to] && plan->has_twin[edge->from])
      shim_redirect(code, detour[edge->from], edge->to, detour[edge->to]);
    else if (is_from_region ? plan->has_gate[edge->to] : plan->has_twin[edge->to])
      shim_redirect(code, edge->from, edge->to, detour[edge->to]);
  }
}

uint32_t move_prologue_off_paths(Job *job, Machine *machine) {
  if (!was_reserved_for(machine) || !has_plain_frame(machine))
    return 0;
  Frames frames = read_frames(job, machine);
  if (frames.prologue_size == 0 || !frames.prologue_can_move)
    return 0;
  FramePlan plan =
      plan_frames(job, &frames.flow, frames.facts, frames.prologue_size, 2 * MAX_GROWTH);
  if (plan.returns < 1) {
    remark_left_out(STEP_FRAMELESS_PATHS, machine->function, "its hot paths use the frame");
    return 0;
  }
  validate_frames(job, &frames.flow, frames.facts, &plan);

  uint32_t count = frames.flow.node_count;
  uint32_t *detour = NEW(job, uint32_t, count);
  for (uint32_t block = 0; block < count; block++) {
    if (plan.has_twin[block])
      detour[block] = shim_copy_block(machine->code, block);
    if (plan.is_exit[block]) {
      detour[block] = plan.has_gate[block] ? shim_add_jump_to(machine->code, block) : block;
      shim_add_prologue(machine->code, detour[block]);
    }
  }
  redirect_edges(machine->code, &frames.flow, &plan, detour);
  uint32_t stripped = 0;
  for (uint32_t block = 0; block < count; block++)
    if (plan.is_frameless[block]) {
      shim_strip_frame(machine->code, block);
      stripped++;
    }
  return stripped;
}
