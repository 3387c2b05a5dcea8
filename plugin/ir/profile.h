// Reads and writes the profile metadata of IR.
#ifndef PGOCO_PLUGIN_IR_PROFILE_H
#define PGOCO_PLUGIN_IR_PROFILE_H

#include "solvers/machine/function.h"

#include <llvm-c/Types.h>

// Negative if the function has no profile.
double entry_count(LLVMValueRef function);

// Whether the function has changed since training, so that its counts were dropped.
bool has_stale_profile(Job *job, LLVMValueRef function);

// One weight for each successor of a terminator, or each side of a select; null if none fit.
double *branch_weights(Job *job, LLVMValueRef choice);

// Scales the weights down to 32 bits if need be.
void set_branch_weights(Job *job, LLVMValueRef terminator, const double *weights);

// How often the block runs, for when it heads an irreducible loop.
void set_header_weight(LLVMBasicBlockRef block, uint64_t weight);

bool has_profile(LLVMModuleRef module);
bool has_second_profile(LLVMModuleRef module); // a context-sensitive one

// The same in two steps, of which the second cannot fail.
LLVMValueRef branch_weights_node(Job *job, LLVMContextRef context, const double *weights,
                                 uint32_t count);
void set_profile(LLVMValueRef instruction, LLVMValueRef node);

// All zero if the module has no profile summary.
ProfileScale profile_scale(Job *job, LLVMModuleRef module);

// Null if the function has no metadata of that kind.
LLVMValueRef attachment(LLVMValueRef function, const char *name);

// Gives that metadata another kind, or drops it if `new_name` is null.
void move_attachment(LLVMValueRef function, const char *name, const char *new_name);

LLVMMetadataRef integer_node(LLVMContextRef context, unsigned bits, uint64_t value);

// The operands of a metadata node: constants, strings and nodes, each as a value.
typedef LIST(LLVMValueRef) Operands;
Operands node_operands(Job *job, LLVMValueRef node);
Operands named_metadata(Job *job, LLVMModuleRef module, const char *name);

// Whether `operand`, which may be null, is that string.
bool is_metadata_string(LLVMValueRef operand, const char *string);

// The operands of an instruction's !prof, if its first is the string `kind`; else none.
Operands profile_operands(Job *job, LLVMValueRef instruction, const char *kind);

#endif
