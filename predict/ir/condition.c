#include "predict/ir/condition.h"

#include "plugin/ir/instruction_class.h"

#include <llvm-c/Core.h>

// MOST_STEPS bounds each walk along operands. Unreachable code may use its own result, where a walk
// would not end.
enum { MOST_STEPS = 4, MOST_USES = 8, LARGEST_CONSTANT = 1 << 24 };

static bool is(LLVMValueRef value, LLVMOpcode opcode) {
  return LLVMGetInstructionOpcode(value) == opcode;
}

float constant_value(LLVMValueRef value) {
  if (!LLVMIsAConstantInt(value) || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
    return 0;
  long long number = LLVMConstIntGetSExtValue(value);
  return (float)MAX(MIN(number, LARGEST_CONSTANT), -LARGEST_CONSTANT);
}

static LLVMValueRef uncast(LLVMValueRef value) {
  for (int i = 0; i < MOST_STEPS && (LLVMIsACastInst(value) || is(value, LLVMFreeze)); i++)
    value = LLVMGetOperand(value, 0);
  return value;
}

// ---- Operands ----

// What `value` adds to its first operand: a constant, a half for any other amount, or nothing.
static float increment(LLVMValueRef value) {
  if (!is(value, LLVMAdd) && !is(value, LLVMGetElementPtr))
    return 0;
  float amount = constant_value(LLVMGetOperand(value, (unsigned)LLVMGetNumOperands(value) - 1));
  return amount != 0 ? amount : 0.5F;
}

static bool is_invariant(const Survey *survey, uint32_t loop, LLVMValueRef value) {
  return !LLVMIsAInstruction(value) ||
         !loop_contains(&survey->loops, loop,
                        ir_block_index(&survey->ir, LLVMGetInstructionParent(value)));
}

static void describe_in_loop(const Survey *survey, uint32_t loop, LLVMValueRef value,
                             Operand *operand) {
  operand->is_invariant = is_invariant(survey, loop, value);
  operand->is_fixed_place =
      is(value, LLVMLoad) && is_invariant(survey, loop, LLVMGetOperand(value, 0));
  LLVMValueRef phi = increment(value) != 0 ? uncast(LLVMGetOperand(value, 0)) : value;
  if (!is(phi, LLVMPHI) || LLVMGetInstructionParent(phi) != survey->ir.blocks[loop])
    return;
  operand->is_carried = 1;
  for (unsigned i = 0; i < MIN(LLVMCountIncoming(phi), MOST_STEPS); i++) {
    LLVMValueRef next = LLVMGetIncomingValue(phi, i);
    if (increment(next) != 0 && LLVMGetOperand(next, 0) == phi)
      operand->step = increment(next);
  }
}

static void describe_load(LLVMValueRef load, Operand *operand) {
  operand->is_load = 1;
  LLVMValueRef base = LLVMGetOperand(load, 0);
  for (int i = 0; i < MOST_STEPS && LLVMIsAUser(base) && !LLVMIsAGlobalValue(base); i++) {
    if (is(base, LLVMLoad))
      operand->load_depth++;
    else if (!is(base, LLVMGetElementPtr) && !LLVMIsAConstantExpr(base))
      break;
    else if (i == 0)
      *(increment(base) == 0.5F ? &operand->is_element : &operand->is_field) = 1;
    base = LLVMGetOperand(base, 0);
  }
  operand->is_global = LLVMIsAGlobalValue(base) != NULL;
}

static void describe_source(const Survey *survey, LLVMValueRef value, Operand *operand) {
  if (is(value, LLVMLoad)) {
    describe_load(value, operand);
  } else if (is(value, LLVMCall) || is(value, LLVMInvoke)) {
    const Callee *callee = callee_of(survey->callees, value);
    operand->is_call = callee || instruction_class(value) == CLASS_INDIRECT_CALL;
    operand->is_allocation = callee && callee->allocates;
    operand->is_comparison = callee && callee->compares;
  }
  unsigned incoming = is(value, LLVMPHI) ? MIN(LLVMCountIncoming(value), MOST_USES) : 0;
  for (unsigned i = 0; i < incoming; i++)
    operand->is_flag += (float)LLVMIsConstant(LLVMGetIncomingValue(value, i)) / (float)incoming;
  operand->is_argument = LLVMIsAArgument(value) != NULL;
  operand->is_phi = is(value, LLVMPHI) || is(value, LLVMSelect);
}

static uint32_t count_uses(LLVMValueRef value) {
  uint32_t count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use && count < MOST_USES; use = LLVMGetNextUse(use))
    count++;
  return count;
}

static Operand describe_operand(const Survey *survey, uint32_t block, LLVMValueRef value) {
  if (!value)
    return (Operand){.is_constant = 1};
  LLVMTypeKind type = LLVMGetTypeKind(LLVMTypeOf(value));
  Operand operand = {
      .bits = type == LLVMIntegerTypeKind ? (float)LLVMGetIntTypeWidth(LLVMTypeOf(value)) : 0,
      .uses = (float)count_uses(value),
      .is_pointer = type == LLVMPointerTypeKind,
      .is_float = type == LLVMFloatTypeKind || type == LLVMDoubleTypeKind,
      .is_sum = is(value, LLVMSub) || increment(value) != 0};
  if (survey->loops.innermost[block] != NONE)
    describe_in_loop(survey, survey->loops.innermost[block], value, &operand);
  if (is(value, LLVMAnd)) {
    operand.mask = constant_value(LLVMGetOperand(value, 1));
    operand.mask_bits =
        operand.mask != 0 ? (float)__builtin_popcount((unsigned)(int)operand.mask) : -1;
  }
  bool is_adjusted = LLVMIsABinaryOperator(value) && LLVMIsAConstant(LLVMGetOperand(value, 1));
  describe_source(survey, is_adjusted ? uncast(LLVMGetOperand(value, 0)) : value, &operand);
  return operand;
}

// ---- Comparisons ----

static Comparison integer_comparison(LLVMIntPredicate predicate) {
  // clang-format off
  switch (predicate) {
  case LLVMIntEQ: return (Comparison){0, 1, 0};
  case LLVMIntNE: return (Comparison){1, 0, 1};
  case LLVMIntULT: case LLVMIntSLT: return (Comparison){1, 0, 0, predicate == LLVMIntSLT};
  case LLVMIntULE: case LLVMIntSLE: return (Comparison){1, 1, 0, predicate == LLVMIntSLE};
  case LLVMIntUGT: case LLVMIntSGT: return (Comparison){0, 0, 1, predicate == LLVMIntSGT};
  default: return (Comparison){0, 1, 1, predicate == LLVMIntSGE};
  }
  // clang-format on
}

// Any other truth value is taken as `value != 0`.
static Comparison describe_comparison(LLVMValueRef test) {
  if (is(test, LLVMFCmp)) {
    unsigned outcomes = LLVMGetFCmpPredicate(test);
    return (Comparison){(outcomes & LLVMRealOLT) != 0, (outcomes & LLVMRealOEQ) != 0,
                        (outcomes & LLVMRealOGT) != 0, .is_signed = 1};
  }
  if (!is(test, LLVMICmp))
    return integer_comparison(LLVMIntNE);
  Comparison comparison = integer_comparison(LLVMGetICmpPredicate(test));
  comparison.constant = constant_value(LLVMGetOperand(test, 1));
  return comparison;
}

typedef struct Clauses {
  LLVMValueRef first, second;
  float needs_both;
} Clauses;

// LLVM writes `a && b` as `and a, b` or `select a, b, false`, and `a || b` likewise.
static Clauses clauses_of(LLVMValueRef test) {
  if (is(test, LLVMAnd) || is(test, LLVMOr))
    return (Clauses){LLVMGetOperand(test, 0), LLVMGetOperand(test, 1), is(test, LLVMAnd) ? 1 : -1};
  for (unsigned arm = 1; is(test, LLVMSelect) && arm <= 2; arm++)
    if (LLVMIsAConstantInt(LLVMGetOperand(test, 3 - arm)))
      return (Clauses){LLVMGetOperand(test, 0), LLVMGetOperand(test, arm), arm == 1 ? 1 : -1};
  return (Clauses){test};
}

static Clauses clauses_tested_by(LLVMValueRef terminator) {
  if (is(terminator, LLVMSwitch))
    return (Clauses){LLVMGetOperand(terminator, 0)};
  Clauses clauses = clauses_of(LLVMGetCondition(terminator));
  for (int i = 0; i < MOST_STEPS && clauses_of(clauses.first).needs_both != 0; i++)
    clauses.first = clauses_of(clauses.first).first;
  return clauses;
}

static LLVMValueRef variable(LLVMValueRef value) {
  return LLVMIsAConstant(uncast(value)) ? NULL : uncast(value);
}

Compared compared_by(LLVMValueRef terminator) {
  LLVMValueRef test = clauses_tested_by(terminator).first;
  if (!LLVMIsACmpInst(test))
    return (Compared){variable(test)};
  return (Compared){variable(LLVMGetOperand(test, 0)), variable(LLVMGetOperand(test, 1))};
}

Condition describe_condition(const Survey *survey, uint32_t block) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(survey->ir.blocks[block]);
  Clauses clauses = clauses_tested_by(terminator);
  Compared compared = compared_by(terminator);
  return (Condition){.first = is(terminator, LLVMSwitch) ? integer_comparison(LLVMIntEQ)
                                                         : describe_comparison(clauses.first),
                     .second =
                         clauses.second ? describe_comparison(clauses.second) : (Comparison){0},
                     .needs_both = clauses.needs_both,
                     .left = describe_operand(survey, block, compared.left),
                     .right = describe_operand(survey, block, compared.right)};
}

static Comparison opposite(Comparison test) {
  return (Comparison){1 - test.if_below, 1 - test.if_equal, 1 - test.if_above, test.is_signed,
                      test.constant};
}

Condition negated(Condition condition) {
  condition.first = opposite(condition.first);
  if (condition.needs_both != 0) {
    condition.second = opposite(condition.second);
    condition.needs_both = -condition.needs_both;
  }
  return condition;
}
