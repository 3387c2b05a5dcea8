#include "plugin/ir/calls.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"

// A value profile reads !{"VP", kind, total, value, count, value, count, ...}.
enum { KIND_AT = 1, TOTAL_AT, FIRST_VALUE_AT };
enum { KIND_CALL_TARGET = 0 };

// Stands for the count of a target that already has a direct call of its own.
static const uint64_t PROMOTED = UINT64_MAX;

// Counts are added up in 64 bits.
static const double MAX_RUNS = 0x1p56;

bool is_call(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  return opcode == LLVMCall || opcode == LLVMInvoke;
}

LLVMValueRef direct_callee(LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  while (LLVMIsAGlobalAlias(callee))
    callee = LLVMAliasGetAliasee(callee);
  return LLVMIsAFunction(callee) && !LLVMGetIntrinsicID(callee) ? callee : NULL;
}

static uint64_t integer_at(Operands operands, uint32_t index) {
  LLVMValueRef operand = operands.items[index];
  return operand && LLVMIsAConstantInt(operand) ? LLVMConstIntGetZExtValue(operand) : 0;
}

CallTargets indirect_targets(Job *job, LLVMValueRef instruction) {
  CallTargets targets = {0};
  if (!is_call(instruction) || LLVMIsAConstant(LLVMGetCalledValue(instruction)))
    return targets;
  Operands profile = profile_operands(job, instruction, "VP");
  if (profile.count <= FIRST_VALUE_AT || integer_at(profile, KIND_AT) != KIND_CALL_TARGET)
    return targets;
  double total = (double)integer_at(profile, TOTAL_AT);
  for (uint32_t at = FIRST_VALUE_AT; at + 1 < profile.count; at += 2) {
    uint64_t count = integer_at(profile, at + 1);
    if (count != 0 && count != PROMOTED)
      PUSH(job, targets,
           {integer_at(profile, at), (double)count, (double)count / MAX(total, (double)count)});
  }
  return targets;
}

void set_indirect_targets(Job *job, LLVMValueRef call, CallTargets targets, double total) {
  LLVMContextRef context = context_of(call);
  LLVMMetadataRef *operands = NEW(job, LLVMMetadataRef, FIRST_VALUE_AT + 2 * targets.count);
  uint32_t count = FIRST_VALUE_AT;
  uint64_t sum = 0;
  FOR_EACH (target, targets) {
    uint64_t runs = (uint64_t)MIN(target->count, MAX_RUNS);
    operands[count++] = integer_node(context, 64, target->profile_key);
    operands[count++] = integer_node(context, 64, runs);
    sum += runs;
  }
  operands[0] = LLVMMDStringInContext2(context, "VP", 2);
  operands[KIND_AT] = integer_node(context, 32, KIND_CALL_TARGET);
  operands[TOTAL_AT] = integer_node(context, 64, MAX(sum, (uint64_t)MIN(total, MAX_RUNS)));
  set_profile(call, LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count)));
}

bool is_address_taken(LLVMValueRef function) {
  FOR_USES (use, function) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsAInstruction(user) || !is_call(user) || LLVMGetCalledValue(user) != function)
      return true;
  }
  return false;
}

bool calls_itself(LLVMValueRef function) {
  FOR_USES (use, function) {
    LLVMValueRef user = LLVMGetUser(use);
    if (is_call(user) && LLVMGetCalledValue(user) == function && function_of(user) == function)
      return true;
  }
  return false;
}

bool calls_setjmp(LLVMValueRef function) {
  LLVMValueRef builtin = LLVMGetNamedFunction(LLVMGetGlobalParent(function), "llvm.eh.sjlj.setjmp");
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (call, block) {
      if (!is_call(call))
        continue;
      LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
      if (has_attribute(call, "returns_twice") ||
          (callee && (callee == builtin || has_attribute(callee, "returns_twice"))))
        return true;
    }
  return false;
}
