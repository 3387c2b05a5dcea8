// Takes the offset out of a loop's pointer, where adding it on the way in costs more than it saves.
//
//     loop: p = phi [top - 16], [p + 8]           loop: p = phi [top], [p + 8]
//           ... p[16] ...                   =>          ... p[0] ...
//     exit: top = p + 16                          exit: top = p
//
// LLVM's strength reduction shifts pointers as if entering a loop were rare. A loop inside a
// dispatch is entered for every opcode and seldom repeats.
#include "plugin/ir/address.h"
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

// A loop that is entered for at least this share of its trips.
static const double MIN_ENTRY_SHARE = 0.5;

// Rewrites the chains of offsets from `pointer` as single offsets, so that those which cancel go.
static void flatten_offsets(Job *job, LLVMValueRef pointer) {
  LIST(LLVMValueRef) chain = {0};
  PUSH(job, chain, pointer);
  for (uint32_t i = 0; i < chain.count; i++)
    FOR_USES (use, chain.items[i])
      if (address_of(LLVMGetUser(use)).base == pointer && LLVMGetUser(use) != pointer)
        PUSH(job, chain, LLVMGetUser(use));
  for (uint32_t i = chain.count; i-- > 1;) {
    LLVMReplaceAllUsesWith(chain.items[i],
                           build_address(address_of(chain.items[i]), chain.items[i]));
    LLVMInstructionEraseFromParent(chain.items[i]);
  }
}

static void unshift(Job *job, LLVMValueRef phi, int64_t shift) {
  LLVMValueRef start = first_after_phis(LLVMGetInstructionParent(phi));
  LLVMValueRef shifted = build_address((Address){phi, shift}, start);
  LLVMReplaceAllUsesWith(phi, shifted);
  LLVMSetOperand(shifted, 0, phi); // the one use that stays
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Address address = address_of(LLVMGetIncomingValue(phi, i));
    address.offset -= shift;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i));
    LLVMSetOperand(phi, i, build_address(address, end));
  }
  flatten_offsets(job, phi);
}

// Zero unless the phi has one way in from outside, with an offset, and one step of its own.
static int64_t costly_shift(const HotFunction *hot, LLVMValueRef phi) {
  if (!is_plain_pointer(phi) || LLVMCountIncoming(phi) != 2)
    return 0;
  unsigned entry = address_of(LLVMGetIncomingValue(phi, 0)).base == phi;
  Address first = address_of(LLVMGetIncomingValue(phi, entry));
  LLVMValueRef step = LLVMGetIncomingValue(phi, !entry);
  double entries = block_count(hot, LLVMGetIncomingBlock(phi, entry));
  bool is_short = entries >= MIN_ENTRY_SHARE * block_count(hot, LLVMGetInstructionParent(phi));
  return is_short && first.base != phi && step != phi && address_of(step).base == phi ? first.offset
                                                                                      : 0;
}

uint32_t unshift_loop_pointers(Job *job, HotFunction *hot) {
  uint32_t unshifted = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++) {
    if (!is_hot_block(hot, block) || !has_room_for_code(hot->ir.blocks[block]))
      continue;
    FOR_PHIS (phi, hot->ir.blocks[block]) {
      int64_t shift = costly_shift(hot, phi);
      if (shift)
        unshift(job, phi, shift);
      unshifted += shift != 0;
    }
  }
  return unshifted;
}
