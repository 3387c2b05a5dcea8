#include "plugin/ir/address.h"

#include "plugin/ir/module.h"

// Chains are short, but one in unreachable code may be a cycle.
enum { MAX_STEPS = 8 };

// What a displacement holds.
static const int64_t MAX_OFFSET = INT32_MAX;

// LLVM's optimiser writes every constant offset as a getelementptr of bytes.
static bool is_byte_offset(LLVMValueRef value, int64_t *offset) {
  if (!LLVMIsAGetElementPtrInst(value) || LLVMGetNumOperands(value) != 2 ||
      LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind ||
      LLVMGetGEPSourceElementType(value) != LLVMInt8TypeInContext(context_of(value)))
    return false;
  LLVMValueRef index = LLVMGetOperand(value, 1);
  if (!LLVMIsAConstantInt(index) || LLVMGetIntTypeWidth(LLVMTypeOf(index)) > 64)
    return false;
  *offset = LLVMConstIntGetSExtValue(index);
  return -MAX_OFFSET < *offset && *offset < MAX_OFFSET;
}

Address address_of(LLVMValueRef value) {
  Address address = {value, 0};
  int64_t offset = 0;
  for (int step = 0; step < MAX_STEPS && is_byte_offset(address.base, &offset); step++)
    address = (Address){LLVMGetOperand(address.base, 0), address.offset + offset};
  return address;
}

LLVMValueRef build_address(Address address, LLVMValueRef instruction) {
  if (address.offset == 0)
    return address.base;
  LLVMContextRef context = context_of(address.base);
  LLVMValueRef offset =
      LLVMConstInt(LLVMInt64TypeInContext(context), (uint64_t)address.offset, true);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderBefore(builder, instruction);
  LLVMValueRef sum =
      LLVMBuildGEP2(builder, LLVMInt8TypeInContext(context), address.base, &offset, 1, "");
  LLVMDisposeBuilder(builder);
  return sum;
}
