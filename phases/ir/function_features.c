#include "phases/ir/function_features.h"

#include "plugin/ir/module.h"

enum { SMALL_BLOCK = 8, MEDIUM_BLOCK = 40, REMEMBERED = 16 };

// The last few values that were used in some way.
typedef struct Recent {
  LLVMValueRef values[REMEMBERED];
  uint32_t count;
} Recent;

typedef struct Tally {
  uint32_t *of;
  Recent addresses, compared;
  bool follows_store; // in this block, with no call between
} Tally;

static bool recurs(Recent *recent, LLVMValueRef value) {
  bool found = false;
  for (uint32_t i = 0; i < REMEMBERED; i++)
    found |= recent->values[i] == value;
  recent->values[recent->count++ % REMEMBERED] = value;
  return found;
}

static bool has_constant_input(LLVMValueRef phi) {
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
    if (LLVMIsConstant(LLVMGetIncomingValue(phi, i)))
      return true;
  return false;
}

static void count_compare(Tally *tally, LLVMValueRef compare) {
  LLVMValueRef left = LLVMGetOperand(compare, 0);
  tally->of[FEATURE_REPEATED_COMPARES] += recurs(&tally->compared, left);
  tally->of[FEATURE_COMPARES_OF_PHIS] += LLVMIsAPHINode(left) != NULL;
  tally->of[FEATURE_ORDERINGS] += LLVMGetICmpPredicate(compare) > LLVMIntNE;
}

static void count_instruction(Tally *tally, LLVMValueRef instruction) {
  uint32_t *of = tally->of;
  InstructionClass class = instruction_class(instruction);
  of[class]++;
  switch (class) {
  case CLASS_LOAD:
    of[FEATURE_REPEATED_ADDRESSES] += recurs(&tally->addresses, LLVMGetOperand(instruction, 0));
    break;
  case CLASS_STORE:
    of[FEATURE_REPEATED_ADDRESSES] += recurs(&tally->addresses, LLVMGetOperand(instruction, 1));
    of[FEATURE_STORES_AFTER_STORES] += tally->follows_store;
    tally->follows_store = true;
    break;
  case CLASS_CALL:
    of[FEATURE_CALLS_OF_DEFINITIONS] += !LLVMIsDeclaration(LLVMGetCalledValue(instruction));
    tally->follows_store = false;
    break;
  case CLASS_PHI:
    of[FEATURE_PHIS_OF_CONSTANTS] += has_constant_input(instruction);
    break;
  case CLASS_COMPARE:
    count_compare(tally, instruction);
    break;
  default:
    break;
  }
}

static FunctionFeature size_class(uint32_t size) {
  return size == 1              ? FEATURE_EMPTY_BLOCKS
         : size <= SMALL_BLOCK  ? FEATURE_SMALL_BLOCKS
         : size <= MEDIUM_BLOCK ? FEATURE_MEDIUM_BLOCKS
                                : FEATURE_LARGE_BLOCKS;
}

static void count_block(Tally *tally, LLVMBasicBlockRef block) {
  uint32_t size = 0;
  tally->follows_store = false;
  FOR_INSTRUCTIONS (instruction, block) {
    count_instruction(tally, instruction);
    size++;
  }
  LLVMUseRef way_in = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
  tally->of[FEATURE_JOINS] += way_in && LLVMGetNextUse(way_in);
  tally->of[FEATURE_INSTRUCTIONS] += size;
  tally->of[FEATURE_BLOCKS]++;
  tally->of[size_class(size)]++;
}

FunctionFeatures function_features(LLVMValueRef function) {
  FunctionFeatures features = {.of[FEATURE_ARGUMENTS] = LLVMCountParams(function)};
  Tally tally = {.of = features.of};
  FOR_BLOCKS (block, function)
    count_block(&tally, block);
  return features;
}

const char *function_feature_name(uint32_t index) {
#define X(feature, name) name,
  static const char *const NAMES[] = {FUNCTION_FEATURES(X)};
#undef X
  if (index < CLASS_COUNT)
    return instruction_class_name(index);
  return index < FUNCTION_FEATURE_COUNT ? NAMES[index - CLASS_COUNT] : NULL;
}
