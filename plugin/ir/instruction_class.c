#include "plugin/ir/instruction_class.h"

#include <llvm-c/Core.h>
#include <string.h>

// By what follows "llvm." in the name.
static const struct {
  const char *prefix;
  InstructionClass class;
} INTRINSICS[] = {
    {"lifetime.", CLASS_MARKER},   {"mem", CLASS_MEMORY_INTRINSIC},
    {"assume", CLASS_MARKER},      {"experimental.noalias.", CLASS_MARKER},
    {"invariant.", CLASS_MARKER},  {"dbg.", CLASS_MARKER},
    {"pseudoprobe", CLASS_MARKER}, {"fake.use", CLASS_MARKER},
    {"fmuladd.", CLASS_FLOAT},
};

static InstructionClass call_class(LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (!LLVMIsAGlobalValue(callee))
    return LLVMIsAInlineAsm(callee) ? CLASS_OTHER : CLASS_INDIRECT_CALL;
  if (!LLVMGetIntrinsicID(callee))
    return CLASS_CALL;
  size_t length = 0;
  const char *name = LLVMGetValueName2(callee, &length) + strlen("llvm.");
  for (uint32_t i = 0; i < COUNT_OF(INTRINSICS); i++)
    if (strncmp(name, INTRINSICS[i].prefix, strlen(INTRINSICS[i].prefix)) == 0)
      return INTRINSICS[i].class;
  return CLASS_INTRINSIC;
}

InstructionClass instruction_class(LLVMValueRef instruction) {
  // clang-format off
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMPHI: return CLASS_PHI;
  case LLVMAlloca: return CLASS_ALLOCA;
  case LLVMLoad: return CLASS_LOAD;
  case LLVMStore: return CLASS_STORE;
  case LLVMFence: case LLVMAtomicCmpXchg: case LLVMAtomicRMW: return CLASS_ATOMIC;
  case LLVMGetElementPtr: return CLASS_ADDRESS;
  case LLVMAdd: case LLVMSub: return CLASS_ADD;
  case LLVMMul: return CLASS_MULTIPLY;
  case LLVMUDiv: case LLVMSDiv: case LLVMURem: case LLVMSRem: return CLASS_DIVIDE;
  case LLVMAnd: case LLVMOr: case LLVMXor: return CLASS_LOGIC;
  case LLVMShl: case LLVMLShr: case LLVMAShr: return CLASS_SHIFT;
  case LLVMFNeg: case LLVMFAdd: case LLVMFSub: case LLVMFMul: case LLVMFDiv: case LLVMFRem:
    return CLASS_FLOAT;
  case LLVMICmp: return CLASS_COMPARE;
  case LLVMFCmp: return CLASS_FLOAT_COMPARE;
  case LLVMSelect: return CLASS_SELECT;
  case LLVMExtractElement: case LLVMInsertElement: case LLVMShuffleVector: case LLVMExtractValue:
  case LLVMInsertValue: return CLASS_ELEMENT;
  case LLVMCall: case LLVMInvoke: return call_class(instruction);
  case LLVMBr: return LLVMIsConditional(instruction) ? CLASS_BRANCH : CLASS_JUMP;
  case LLVMSwitch: return CLASS_SWITCH;
  case LLVMIndirectBr: case LLVMCallBr: return CLASS_INDIRECT_JUMP;
  case LLVMRet: return CLASS_RETURN;
  case LLVMUnreachable: return CLASS_UNREACHABLE;
  case LLVMLandingPad: case LLVMResume: case LLVMCleanupRet: case LLVMCatchRet: case LLVMCatchPad:
  case LLVMCleanupPad: case LLVMCatchSwitch: return CLASS_EXCEPTION;
  default: return LLVMIsACastInst(instruction) ? CLASS_CAST : CLASS_OTHER;
  }
  // clang-format on
}

const char *instruction_class_name(uint32_t index) {
#define X(class, name) name,
  static const char *const NAMES[] = {INSTRUCTION_CLASSES(X)};
#undef X
  return index < CLASS_COUNT ? NAMES[index] : NULL;
}
