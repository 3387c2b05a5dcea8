#include "plugin/steps/calls/frames.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"

// In instructions: what a usual frame costs to make and take down, and the most to spend on one.
enum { FRAME_COST = 8, MAX_GROWTH = 160 };

// Inline assembly may use the stack without saying so.
static const unsigned NEEDS_FRAME =
    HOLDS_LABEL | HOLDS_INLINE_ASM | HOLDS_BUNDLE | HOLDS_FRAME_SETUP | HOLDS_FRAME_DESTROY;

// A sanitizer may report from any instruction, and then walks the frames. Other conventions have
// fewer scratch registers, or tail calls that move the stack.
bool has_plain_frame(const Machine *machine) {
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
         !has_string_attribute(machine->function, "no_callee_saved_registers") &&
         !facts.has_funclets && !facts.guarantees_tail_calls && !facts.saves_all_for_unwinder &&
         !has_exotic_frame(facts);
}

Frames read_frames(Job *job, const Machine *machine) {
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
  frames.price = price_of_instruction(profile_scale(job, LLVMGetGlobalParent(machine->function)));
  frames.max_growth = (uint32_t)MIN(MAX_GROWTH, FRAME_COST * frames.flow.count[0] / frames.price);
  return frames;
}
