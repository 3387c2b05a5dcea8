// Merges pointers that always differ by a constant, so that one register holds both.
//
//     frame  = phi [f1, a], [f2, b]                   frame  = phi [f1, a], [f2, b]
//     locals = phi [f1 + 72, a], [f2 + 72, b]    =>   locals = frame + 72
//
// Hoisting and sinking leave such twins in an interpreter's main loop, where registers are
// scarcest. The proof is by induction: suppose that two phis differ by a constant, and check that
// on every edge into their block the incoming values then do too. Those may be phis in turn.
#include "plugin/ir/address.h"
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

enum { WORK_PER_INSTRUCTION = 16 };

// Supposes that left - right = difference + excess.
typedef struct Claim {
  LLVMValueRef left, right;
  int64_t excess;
} Claim;

typedef struct Proof {
  Job *job;
  const HotFunction *hot;
  int64_t *work_left;
  LIST(Claim) claims;
  LIST(LLVMValueRef) offsets; // the instructions by which the right values step
  Map claim_about;            // by the left value; each has one claim
  int64_t difference;
  bool knows_difference;
} Proof;

static bool suppose(Proof *proof, LLVMValueRef left_value, LLVMValueRef right_value,
                    int64_t excess) {
  if (LLVMIsUndef(left_value))
    return true;
  Address left = address_of(left_value);
  Address right = address_of(right_value);
  excess += right.offset - left.offset;
  for (LLVMValueRef step = right_value; step != right.base; step = LLVMGetOperand(step, 0))
    PUSH(proof->job, proof->offsets, step);
  if (left.base == right.base) {
    if (!proof->knows_difference)
      proof->difference = -excess;
    proof->knows_difference = true;
    return proof->difference == -excess && !LLVMIsUndef(left.base);
  }
  if (!LLVMIsAPHINode(left.base))
    return false;
  uint32_t index =
      map_intern(proof->job, &proof->claim_about, (uintptr_t)left.base, proof->claims.count);
  if (index == proof->claims.count)
    PUSH(proof->job, proof->claims, {left.base, right.base, excess});
  return proof->claims.items[index].right == right.base &&
         proof->claims.items[index].excess == excess;
}

// Whether `value` is made before `block`, and so is the same on every edge into it.
static bool is_settled(const Proof *proof, LLVMValueRef value, LLVMBasicBlockRef block) {
  if (!LLVMIsAInstruction(value))
    return !LLVMIsUndef(value);
  LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
  return home != block && !LLVMIsATerminatorInst(value) &&
         dominates(&proof->hot->dominators, ir_block_index(&proof->hot->ir, home),
                   ir_block_index(&proof->hot->ir, block));
}

static bool check(Proof *proof, Claim claim) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(claim.left);
  bool in_step = is_phi_in(claim.right, block);
  if (!has_room_for_code(block) || (!in_step && !is_settled(proof, claim.right, block)))
    return false;
  for (unsigned i = 0; i < LLVMCountIncoming(claim.left); i++) {
    LLVMValueRef right =
        in_step ? incoming_from(claim.right, LLVMGetIncomingBlock(claim.left, i), i) : claim.right;
    if (--*proof->work_left < 0 ||
        !suppose(proof, LLVMGetIncomingValue(claim.left, i), right, claim.excess))
      return false;
  }
  return true;
}

// A value on both sides would be replaced while it is still needed.
static bool prove(Proof *proof, LLVMValueRef left, LLVMValueRef right) {
  suppose(proof, left, right, 0);
  for (uint32_t i = 0; i < proof->claims.count; i++)
    if (!check(proof, proof->claims.items[i]))
      return false;
  FOR_EACH (claim, proof->claims)
    if (map_get(&proof->claim_about, (uintptr_t)claim->right) != NONE)
      return false;
  return proof->knows_difference && proof->difference >= 0;
}

// A right value may have been out of bounds while only its twin was used. It now stands for both.
static void replace_left_phis(const Proof *proof) {
  FOR_EACH (offset, proof->offsets)
    LLVMGEPSetNoWrapFlags(*offset, 0);
  FOR_EACH (claim, proof->claims) {
    LLVMValueRef start = first_after_phis(LLVMGetInstructionParent(claim->left));
    LLVMReplaceAllUsesWith(
        claim->left,
        build_address((Address){claim->right, proof->difference + claim->excess}, start));
  }
  FOR_EACH (claim, proof->claims)
    LLVMInstructionEraseFromParent(claim->left);
}

static bool merge_one_pair(const Proof *blank, LLVMBasicBlockRef block) {
  FOR_PHIS (left, block) {
    if (!is_plain_pointer(left))
      continue;
    FOR_PHIS (right, block) {
      if (--*blank->work_left < 0)
        return false;
      if (left == right || !is_plain_pointer(right))
        continue;
      JobMark scratch = job_mark(blank->job);
      Proof proof = *blank;
      bool proved = prove(&proof, left, right);
      if (proved)
        replace_left_phis(&proof);
      job_release(blank->job, scratch);
      if (proved)
        return true;
    }
  }
  return false;
}

uint32_t merge_twin_pointers(Job *job, HotFunction *hot) {
  int64_t work_left = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    work_left += (int64_t)WORK_PER_INSTRUCTION * hot->flow.size[block];
  const Proof blank = {job, hot, &work_left};
  uint32_t merged = 0;
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    while (hot->flow.count[block] >= hot->scale.hot_count &&
           merge_one_pair(&blank, hot->ir.blocks[block]))
      merged++;
  return merged;
}
