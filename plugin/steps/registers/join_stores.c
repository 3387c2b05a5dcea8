// Moves the stores that open a join back to the paths that made their values.
//
//     ints:   tag = INT;   value = bits(i)            ints:   r->value = i;  r->tag = INT
//     floats: tag = FLOAT; value = f           =>     floats: r->value = f;  r->tag = FLOAT
//     join:   r->value = value;  r->tag = tag
//
// LLVM merges such stores to save space. Each constant then passes through a register, and an
// integer passes through a floating-point one, which delays whoever loads it next.
#include "plugin/ir/address.h"
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

#include <llvm-c/DebugInfo.h>

enum { MAX_PATHS = 8, MAX_STORES = 4 };

// The moves that are saved must come to this share of the join's runs.
static const double MIN_SAVED_SHARE = 0.25;

// A block that is entered only by unconditional branches from other blocks.
typedef struct Join {
  LLVMBasicBlockRef block;
  LLVMBasicBlockRef paths[MAX_PATHS];
  uint32_t path_count;
} Join;

static bool find_paths(Join *join) {
  LLVMValueRef phi = LLVMIsAPHINode(LLVMGetFirstInstruction(join->block));
  if (!phi || LLVMCountIncoming(phi) > MAX_PATHS)
    return false;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMBasicBlockRef path = join->paths[join->path_count++] = LLVMGetIncomingBlock(phi, i);
    LLVMValueRef end = LLVMGetBasicBlockTerminator(path);
    if (!LLVMIsABranchInst(end) || LLVMIsConditional(end) || path == join->block)
      return false;
  }
  return true;
}

static bool is_known_on_entry(LLVMValueRef value, LLVMBasicBlockRef join) {
  return LLVMIsAPHINode(value) || !LLVMIsAInstruction(value) ||
         LLVMGetInstructionParent(value) != join;
}

static bool can_move(LLVMValueRef store, LLVMBasicBlockRef join) {
  return LLVMIsAStoreInst(store) && is_simple_access(store) &&
         is_known_on_entry(LLVMGetOperand(store, 0), join) &&
         is_known_on_entry(address_of(LLVMGetOperand(store, 1)).base, join);
}

// Stores may pass this, as it neither touches memory nor traps.
static bool is_address_arithmetic(LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMGetElementPtr:
  case LLVMAdd:
  case LLVMSub:
  case LLVMAnd:
  case LLVMShl:
  case LLVMLShr:
    return true;
  default:
    return LLVMIsACastInst(instruction) != NULL;
  }
}

static double moves_saved(const HotFunction *hot, LLVMValueRef store) {
  LLVMValueRef phi = LLVMGetOperand(store, 0);
  if (!is_phi_in(phi, LLVMGetInstructionParent(store)) || !has_one_use(phi))
    return 0;
  double saved = 0;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef value = LLVMGetIncomingValue(phi, i);
    if (is_simple_constant(value) || LLVMIsABitCastInst(value))
      saved += block_count(hot, LLVMGetIncomingBlock(phi, i));
  }
  return saved;
}

static LLVMValueRef value_on_path(LLVMValueRef value, const Join *join, uint32_t path) {
  return is_phi_in(value, join->block) ? incoming_from(value, join->paths[path], path) : value;
}

static void move_to_paths(LLVMValueRef store, const Join *join) {
  LLVMValueRef value = LLVMGetOperand(store, 0);
  Address address = address_of(LLVMGetOperand(store, 1));
  for (uint32_t path = 0; path < join->path_count; path++) {
    LLVMValueRef copy = copy_before(store, LLVMGetBasicBlockTerminator(join->paths[path]));
    LLVMInstructionSetDebugLoc(copy, LLVMInstructionGetDebugLoc(store));
    LLVMSetOperand(copy, 0, value_on_path(value, join, path));
    Address on_path = {value_on_path(address.base, join, path), address.offset};
    LLVMSetOperand(copy, 1, build_address(on_path, copy));
  }
  LLVMInstructionEraseFromParent(store);
  if (is_phi_in(value, join->block) && !LLVMGetFirstUse(value))
    shim_erase(value);
}

// Stores keep their order, so all up to the last that gains must move.
static uint32_t unmerge_stores(const HotFunction *hot, const Join *join) {
  LLVMValueRef stores[MAX_STORES];
  uint32_t found_count = 0;
  uint32_t moving_count = 0;
  for (LLVMValueRef next = first_after_phis(join->block); found_count < MAX_STORES;
       next = LLVMGetNextInstruction(next)) {
    if (is_address_arithmetic(next))
      continue;
    if (!can_move(next, join->block))
      break;
    stores[found_count++] = next;
    if (moves_saved(hot, next) >= MIN_SAVED_SHARE * block_count(hot, join->block))
      moving_count = found_count;
  }
  for (uint32_t i = 0; i < moving_count; i++)
    move_to_paths(stores[i], join);
  return moving_count;
}

// A later join goes first, as its stores may then open an earlier one.
uint32_t unmerge_join_stores(Job *job, HotFunction *hot) {
  (void)job;
  uint32_t moved = 0;
  for (uint32_t i = hot->dominators.order.count; i-- > 0;) {
    uint32_t block = hot->dominators.order.items[i];
    Join join = {hot->ir.blocks[block]};
    if (is_hot_block(hot, block) && find_paths(&join))
      moved += unmerge_stores(hot, &join);
  }
  return moved;
}
