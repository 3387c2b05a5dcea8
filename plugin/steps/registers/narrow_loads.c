// Keeps a loaded byte or 16-bit word in its widened form alone, so that it is widened once.
//
//     movzbl (%pc), %op                        movzbl (%pc), %op
//     movzbl %op8, %index              =>      jmp *table(,%op,8)
//     jmp *table(,%index,8)
//
// Instructions are selected a block at a time. Where a later block needs the narrow value, LLVM
// forgets that the load has cleared the upper bits, and takes an instruction and a register for
// each wide one.
#include "plugin/ir/module.h"
#include "plugin/steps/registers/uses.h"
#include "plugin/steps/steps.h"

enum { MAX_NARROW_BITS = 16, REGISTER_BITS = 64 };

// The widenings must run this often for each run of the load.
static const double MIN_WIDENED_SHARE = 0.25;

static bool is_narrow_load(LLVMValueRef value) {
  return LLVMIsALoadInst(value) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind &&
         LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= MAX_NARROW_BITS;
}

static bool is_worth_widening(const HotFunction *hot, LLVMValueRef load, Uses uses) {
  LLVMBasicBlockRef home = LLVMGetInstructionParent(load);
  double widenings = 0;
  bool leaves_home = false;
  FOR_EACH (use, uses) {
    if (!has_room_for_code(block_of(*use)))
      return false;
    leaves_home |= block_of(*use) != home;
    if (LLVMIsAZExtInst(use->user))
      widenings += block_count(hot, block_of(*use));
  }
  return leaves_home && widenings >= MIN_WIDENED_SHARE * block_count(hot, home);
}

// Other blocks cut the wide value down again, which is free, and know that its upper bits are
// clear.
static void widen(Job *job, LLVMValueRef load) {
  LLVMContextRef context = context_of(load);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(load));
  LLVMValueRef wide =
      LLVMBuildZExt(builder, load, LLVMIntTypeInContext(context, REGISTER_BITS), "");
  LLVMValueRef narrow = LLVMBuildTrunc(builder, wide, LLVMTypeOf(load), "");
  LLVMDisposeBuilder(builder);
  LLVMReplaceAllUsesWith(load, narrow);
  LLVMSetOperand(wide, 0, load); // the one use that stays
  copy_to_other_blocks(job, narrow);
}

uint32_t widen_narrow_loads(Job *job, HotFunction *hot) {
  uint32_t widened = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    if (is_hot_block(hot, block))
      FOR_INSTRUCTIONS (load, hot->ir.blocks[block])
        if (is_narrow_load(load) && is_worth_widening(hot, load, uses_of(job, load))) {
          widen(job, load);
          widened++;
        }
  return widened;
}
