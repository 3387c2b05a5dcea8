// The facts and actions that LLVM-C lacks. Each wraps an LLVM utility and decides nothing.
//
// None of these calls back into C, so a job may fail between any two of them. Those on machine
// code are in machine_code.h.
#ifndef PGOCO_PLUGIN_SHIM_SHIM_H
#define PGOCO_PLUGIN_SHIM_SHIM_H

#include <llvm-c/Types.h>
#include <pgoco/pgoco.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Diagnostics ----

typedef enum RemarkKind { REMARK_DONE, REMARK_MISSED } RemarkKind;

// `pass` is what -Rpass matches, and must outlive the compile.
void shim_remark_from(const char *pass, LLVMValueRef function, RemarkKind kind, const char *name,
                      const char *message);

static inline void shim_remark(LLVMValueRef function, RemarkKind kind, const char *name,
                               const char *message) {
  shim_remark_from("pgoco", function, kind, name, message);
}

void shim_warning(LLVMModuleRef module, const char *message);
void shim_error(LLVMModuleRef module, const char *message);

// ---- The optimiser's pipeline ----

typedef enum PipelinePlace {
  PIPELINE_START,
  PIPELINE_BEFORE_INLINER,
  PIPELINE_BEFORE_PROMOTION,
  PIPELINE_BEFORE_PROFILE, // the pass that counts or reads one, be it the first or the second
  PIPELINE_AFTER_PROFILE,
  PIPELINE_END
} PipelinePlace;

// A place in a stock pipeline at which a plugin may add passes.
typedef struct PipelinePoint {
  PipelinePlace place;
  unsigned level;         // 2 for -O2
  bool precedes_link;     // the module goes to an LTO link next
  bool is_thin_link;      // this is that link, under ThinLTO
  bool has_first_profile; // the pipeline counts or reads a profile
  bool has_late_profile;  // it does so for a context-sensitive one, or its link will
  bool counts_late;       // and that one is counted, not read
  bool owns_late_profile; // the plugin has taken that over from LLVM
  const char *profile_path;
} PipelinePoint;

// Whether it has context-sensitive counts for a function of this name. False if it cannot be read.
bool shim_second_profile_knows(const char *path, const char *function);

// Of the indirect calls in some of a profile's functions: how many have a known target, and how
// many of those an unknown one too.
typedef struct TargetSample {
  uint32_t with_known, with_both;
} TargetSample;

TargetSample shim_sample_call_targets(const char *path, uint32_t functions);

// ---- IR ----

typedef struct TargetFacts {
  bool is_elf, is_linux;
  bool is_x86_64, is_aarch64;
  bool has_64_bit_pointers, is_little_endian;
} TargetFacts;

TargetFacts shim_target_facts(LLVMModuleRef module);

// The hash by which value profiles name the function as a call's target.
uint64_t shim_profile_key(LLVMValueRef function);

// Makes it the first function of its module.
void shim_move_to_front(LLVMValueRef function);

// Keeps the optimiser from removing a function that nothing uses.
void shim_keep_through_lto(LLVMValueRef function);

// And the linker too.
void shim_keep_in_binary(LLVMValueRef function);

unsigned shim_operand_number(LLVMUseRef use);

// Routes every edge from `from` to `to` through one new block. `from` ends in a br or a switch.
LLVMBasicBlockRef shim_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);

// Returns the new block, which opens with `instruction`.
LLVMBasicBlockRef shim_split_block_before(LLVMValueRef instruction);

// Erases an unused instruction, and rewrites the debug information that named it.
void shim_erase(LLVMValueRef instruction);

// Takes from each instruction the flags and metadata that let the optimiser assume something.
void shim_drop_promises(LLVMValueRef function);

void shim_set_entry_count(LLVMValueRef function, uint64_t count);

// ---- IR: memory ----

// It touches no memory, and its result depends on its operands alone.
bool shim_only_computes(LLVMValueRef instruction);

// Whether what `store` writes to could be loaded anywhere.
bool shim_can_always_load(LLVMValueRef store);

// For each of the other stores, whether it may write a byte that `store` writes.
void shim_find_overlaps(LLVMValueRef store, const LLVMValueRef *others, size_t count,
                        bool *overlaps);

// Replaces an alloca that is only loaded and stored by phis.
void shim_promote_to_register(LLVMValueRef local);

// ---- IR: inlining ----

// Whether the callee's body is final, and the attributes of the two agree.
bool shim_is_inline_compatible(LLVMValueRef caller, LLVMValueRef callee);

// Whether it is free of what no inliner can move, such as a computed goto.
bool shim_is_inline_viable(LLVMValueRef callee);

// Gives the caller what the callee's code needs, such as its hardening.
void shim_merge_attributes(LLVMValueRef caller, LLVMValueRef callee);

// The call stays if LLVM refuses.
void shim_inline(LLVMValueRef call);

// Whether no shared library can take the place of its symbol.
bool shim_binds_locally(LLVMValueRef function);

// The function's symbol comes to stand for `address`, and its code gets a local one with `suffix`.
void shim_hand_over_symbol(LLVMValueRef function, LLVMValueRef address, const char *suffix);

// In every use but a direct call.
void shim_replace_address(LLVMValueRef function, LLVMValueRef address);

#ifdef __cplusplus
}
#endif

#endif
