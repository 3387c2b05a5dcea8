#include "plugin/ir/module.h"

#include "support/map.h"
#include "support/text.h"

#include <string.h>

static const LLVMAttributeIndex ON_FUNCTION = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;

char *value_name(Job *job, LLVMValueRef value) {
  size_t length = 0;
  const char *name = LLVMGetValueName2(value, &length);
  return string_copy(job, name, length);
}

// A leading \1 tells LLVM not to mangle a name.
const char *symbol_name(Job *job, LLVMValueRef global) {
  const char *name = value_name(job, global);
  return name + (*name == '\1');
}

bool has_code(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) && LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage;
}

bool is_local(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool may_be_overridden(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage;
}

bool is_name_taken(LLVMModuleRef module, const char *name) {
  return LLVMGetNamedFunction(module, name) || LLVMGetNamedGlobal(module, name) ||
         LLVMGetNamedGlobalAlias(module, name, strlen(name)) ||
         LLVMGetNamedGlobalIFunc(module, name, strlen(name));
}

bool has_module_flag(LLVMModuleRef module, const char *name) {
  return LLVMGetModuleFlag(module, name, strlen(name)) != NULL;
}

bool is_plain_pointer(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == 0;
}

bool is_simple_constant(LLVMValueRef value) {
  return LLVMIsAConstantInt(value) || LLVMIsAConstantPointerNull(value);
}

bool is_simple_access(LLVMValueRef access) {
  return !LLVMGetVolatile(access) && !LLVMIsAtomic(access);
}

bool has_one_use(LLVMValueRef value) {
  return LLVMGetFirstUse(value) && !LLVMGetNextUse(LLVMGetFirstUse(value));
}

bool is_phi_in(LLVMValueRef value, LLVMBasicBlockRef block) {
  return LLVMIsAPHINode(value) && LLVMGetInstructionParent(value) == block;
}

LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block, unsigned hint) {
  while (LLVMGetIncomingBlock(phi, hint) != block)
    hint = (hint + 1) % LLVMCountIncoming(phi);
  return LLVMGetIncomingValue(phi, hint);
}

LLVMValueRef first_after_phis(LLVMBasicBlockRef block) {
  LLVMValueRef instruction = LLVMGetFirstInstruction(block);
  while (LLVMIsAPHINode(instruction))
    instruction = LLVMGetNextInstruction(instruction);
  return instruction;
}

// The copy takes the source line of its place, so that a debugger does not jump back.
LLVMValueRef copy_before(LLVMValueRef instruction, LLVMValueRef place) {
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(place));
  LLVMPositionBuilderBefore(builder, place);
  LLVMInsertIntoBuilder(builder, copy);
  LLVMDisposeBuilder(builder);
  return copy;
}

LLVMValueRef pin_address(LLVMValueRef function, LLVMValueRef constant) {
  static const char SAME_REGISTER[] = "=r,0";
  LLVMTypeRef pointer = LLVMTypeOf(constant);
  LLVMTypeRef type = LLVMFunctionType(pointer, &pointer, 1, false);
  LLVMValueRef nothing = LLVMGetInlineAsm(type, "", 0, SAME_REGISTER, strlen(SAME_REGISTER), false,
                                          false, LLVMInlineAsmDialectATT, false);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(function));
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef pinned = LLVMBuildCall2(builder, type, nothing, &constant, 1, "");
  add_attribute(pinned, "nounwind");
  LLVMDisposeBuilder(builder);
  return pinned;
}

LLVMValueRef add_empty_function(LLVMModuleRef module, const char *name) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
  LLVMValueRef function = LLVMAddFunction(module, name, type);
  LLVMSetLinkage(function, LLVMWeakAnyLinkage);
  LLVMSetVisibility(function, LLVMHiddenVisibility);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  LLVMBuildRetVoid(builder);
  LLVMDisposeBuilder(builder);
  return function;
}

LLVMBasicBlockRef add_unreachable_block(LLVMValueRef function) {
  LLVMBasicBlockRef block = LLVMAppendBasicBlockInContext(context_of(function), function, "");
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(function));
  LLVMPositionBuilderAtEnd(builder, block);
  LLVMBuildUnreachable(builder);
  LLVMDisposeBuilder(builder);
  return block;
}

bool has_room_for_code(LLVMBasicBlockRef block) {
  if (!LLVMHasPersonalityFn(LLVMGetBasicBlockParent(block)))
    return true;
  LLVMValueRef first = first_after_phis(block);
  return !LLVMIsALandingPadInst(first) && !LLVMIsAFuncletPadInst(first) &&
         !LLVMIsACatchSwitchInst(first);
}

uint64_t name_key(LLVMValueRef value) {
  size_t length = 0;
  const char *name = LLVMGetValueName2(value, &length);
  return hash_bytes(name, length);
}

static unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void attach(LLVMValueRef function_or_call, LLVMAttributeRef attribute) {
  if (LLVMIsAFunction(function_or_call))
    LLVMAddAttributeAtIndex(function_or_call, ON_FUNCTION, attribute);
  else
    LLVMAddCallSiteAttribute(function_or_call, ON_FUNCTION, attribute);
}

bool has_attribute(LLVMValueRef function_or_call, const char *name) {
  return LLVMIsAFunction(function_or_call)
             ? LLVMGetEnumAttributeAtIndex(function_or_call, ON_FUNCTION, attribute_kind(name))
             : LLVMGetCallSiteEnumAttribute(function_or_call, ON_FUNCTION, attribute_kind(name));
}

void add_attribute(LLVMValueRef function_or_call, const char *name) {
  attach(function_or_call,
         LLVMCreateEnumAttribute(context_of(function_or_call), attribute_kind(name), 0));
}

void remove_attribute(LLVMValueRef function, const char *name) {
  LLVMRemoveEnumAttributeAtIndex(function, ON_FUNCTION, attribute_kind(name));
}

bool has_metadata(LLVMValueRef instruction, const char *kind) {
  return LLVMHasMetadata(instruction) &&
         LLVMGetMetadata(instruction, LLVMGetMDKindIDInContext(context_of(instruction), kind,
                                                               (unsigned)strlen(kind)));
}

// LLVM ends the value with a zero byte.
const char *string_attribute(LLVMValueRef function, const char *key) {
  LLVMAttributeRef attribute =
      LLVMGetStringAttributeAtIndex(function, ON_FUNCTION, key, (unsigned)strlen(key));
  return attribute ? LLVMGetStringAttributeValue(attribute, &(unsigned){0}) : NULL;
}

bool has_string_attribute(LLVMValueRef function, const char *key) {
  return string_attribute(function, key) != NULL;
}

void set_string_attribute(LLVMValueRef function_or_call, const char *key, const char *value) {
  attach(function_or_call,
         LLVMCreateStringAttribute(context_of(function_or_call), key, (unsigned)strlen(key), value,
                                   (unsigned)strlen(value)));
}

void remove_string_attribute(LLVMValueRef function, const char *key) {
  LLVMRemoveStringAttributeAtIndex(function, ON_FUNCTION, key, (unsigned)strlen(key));
}
