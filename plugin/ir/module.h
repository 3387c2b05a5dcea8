// Small conveniences over LLVM-C.
#ifndef PGOCO_PLUGIN_IR_MODULE_H
#define PGOCO_PLUGIN_IR_MODULE_H

#include "plugin/shim/llvm_versions.h"
#include "support/job.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_FUNCTIONS(function, module)                                                            \
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;                             \
       function = LLVMGetNextFunction(function))

#define FOR_BLOCKS(block, function)                                                                \
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                          \
       block = LLVMGetNextBasicBlock(block))

#define FOR_INSTRUCTIONS(instruction, block)                                                       \
  for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;                     \
       instruction = LLVMGetNextInstruction(instruction))

#define FOR_PHIS(phi, block)                                                                       \
  for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);                     \
       phi = LLVMGetNextInstruction(phi))

#define FOR_USES(use, value)                                                                       \
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
// NOLINTEND(bugprone-macro-parentheses)

enum { PRESERVE_NONE_CONVENTION = 21 }; // LLVM-C has no name for it

static inline LLVMContextRef context_of(LLVMValueRef value) {
  return LLVMGetTypeContext(LLVMTypeOf(value));
}

static inline LLVMValueRef function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

char *value_name(Job *job, LLVMValueRef value);

// The name that a global has in an ELF object.
const char *symbol_name(Job *job, LLVMValueRef global);

// Whether the function will be in the object that its module becomes.
bool has_code(LLVMValueRef function);

bool is_local(LLVMValueRef global);

// Whether a linker may prefer another definition, with other code.
bool may_be_overridden(LLVMValueRef global);

// Whether a function, variable or alias of the module has this name.
bool is_name_taken(LLVMModuleRef module, const char *name);

bool has_module_flag(LLVMModuleRef module, const char *name);

// In address space 0, where no collector or capability gives a pointer more meaning.
bool is_plain_pointer(LLVMValueRef value);

// An integer or a null pointer.
bool is_simple_constant(LLVMValueRef value);

// Of a load or a store: it is neither volatile nor atomic.
bool is_simple_access(LLVMValueRef access);

bool has_one_use(LLVMValueRef value);

bool is_phi_in(LLVMValueRef value, LLVMBasicBlockRef block);

// `hint` is the index to try first: the phis of a block mostly list its edges in one order.
LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block, unsigned hint);

LLVMValueRef first_after_phis(LLVMBasicBlockRef block);

LLVMValueRef copy_before(LLVMValueRef instruction, LLVMValueRef place);

// The same address, made once at the function's entry. LLVM would make a constant anew for each
// use, however hot; this one competes for a register like any value.
LLVMValueRef pin_address(LLVMValueRef function, LLVMValueRef constant);

// It only returns. It is weak and hidden, so a link keeps that of one module.
LLVMValueRef add_empty_function(LLVMModuleRef module, const char *name);

LLVMBasicBlockRef add_unreachable_block(LLVMValueRef function);

// False where exception handling dictates what follows the phis.
bool has_room_for_code(LLVMBasicBlockRef block);

// Stands for the value's name in a Map.
uint64_t name_key(LLVMValueRef value);

// One of LLVM's own attributes, such as "optnone".
bool has_attribute(LLVMValueRef function_or_call, const char *name);
void add_attribute(LLVMValueRef function_or_call, const char *name);
void remove_attribute(LLVMValueRef function, const char *name);

bool has_metadata(LLVMValueRef instruction, const char *kind);

// Null if the function lacks it.
const char *string_attribute(LLVMValueRef function, const char *key);
bool has_string_attribute(LLVMValueRef function, const char *key);
void set_string_attribute(LLVMValueRef function_or_call, const char *key, const char *value);
void remove_string_attribute(LLVMValueRef function, const char *key);

#endif
