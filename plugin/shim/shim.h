// The facts and actions that LLVM-C lacks. Each wraps an LLVM utility and decides nothing.
//
// None of these calls back into C, so a job may fail between any two of them.
#ifndef PGOCO_PLUGIN_SHIM_SHIM_H
#define PGOCO_PLUGIN_SHIM_SHIM_H

#include "solvers/machine/block_facts.h"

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

void shim_error(LLVMModuleRef module, const char *message);

// ---- The optimiser's pipeline ----

typedef enum PipelinePlace { PIPELINE_START, PIPELINE_BEFORE_INLINER, PIPELINE_END } PipelinePlace;

// A place in a stock pipeline at which a plugin may add passes.
typedef struct PipelinePoint {
  PipelinePlace place;
  unsigned level;         // 2 for -O2
  bool precedes_link;     // the module goes to an LTO link next
  bool is_thin_link;      // this is that link, under ThinLTO
  bool has_first_profile; // the pipeline counts or reads a profile
  bool has_late_profile;  // it does so for a context-sensitive one, or its link will
} PipelinePoint;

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

// ---- Machine code: facts ----

// A machine function. Its blocks are numbered in the order that they had when the hook began.
typedef struct ShimMachine ShimMachine;

typedef struct MachineFacts {
  LLVMValueRef function;
  uint32_t block_count;
  bool is_optimised; // not at -O0
  bool is_outlined;  // the machine outliner made it
  bool has_funclets;
  bool target_allows_split;
  bool has_llvm_splitter;  // -fsplit-machine-functions
  bool has_block_sections; // -fbasic-block-sections
  bool has_large_code_model;
  bool target_uses_cfi_fixup;
  bool has_own_assembler;
  bool has_inline_asm;
  bool realigns_stack, has_variable_frame;
  bool guarantees_tail_calls;  // -tailcallopt
  bool saves_all_for_unwinder; // __builtin_unwind_init or __builtin_eh_return
} MachineFacts;

MachineFacts shim_machine_facts(const ShimMachine *machine);

bool shim_has_indirect_jump(const ShimMachine *machine);
size_t shim_count_edges(const ShimMachine *machine);
size_t shim_count_calls(const ShimMachine *machine);

// Each edge weighs its probability.
void shim_read_edges(const ShimMachine *machine, PgocoEdge *edges);

// The kinds of instruction that a block may hold.
enum {
  HOLDS_PLAIN_CODE = 1 << 0, // no branch, which may vanish, and no pseudo-instruction
  HOLDS_LABEL = 1 << 1,      // or an unwind directive
  HOLDS_INLINE_ASM = 1 << 2,
  HOLDS_ASM_GOTO = 1 << 3,
  HOLDS_BUNDLE = 1 << 4,
  HOLDS_UNCOPYABLE = 1 << 5,
  HOLDS_FRAME_SETUP = 1 << 6,
  HOLDS_FRAME_DESTROY = 1 << 7,
  HOLDS_PSEUDO_CALL = 1 << 8, // other than a tail call
};

typedef struct RawBlock {
  uint32_t size, alignment; // in bytes
  unsigned holds;
  uint64_t busy_on_entry; // a bit for each register that is live or reserved, by its DWARF number
  bool is_landing_pad, is_address_taken, is_asm_goto_target;
  bool is_analysable; // the target understands its branches
  bool has_indirect_jump, may_throw_to_pad, may_leave_by_asm_goto;
  bool target_allows_copy, target_allows_split;
} RawBlock;

// Only after register allocation.
void shim_read_blocks(const ShimMachine *machine, RawBlock *blocks);

typedef struct RawCall {
  uint32_t block;
  bool is_pseudo, is_bundled, has_register_mask;
  bool may_throw_to_pad;
  bool closes_call_frame; // the next instruction does so, and frees `stack_bytes` of arguments
  uint32_t stack_bytes;
} RawCall;

// Only before register allocation. Numbers the calls for `shim_keep_registers_across`.
void shim_read_calls(ShimMachine *machine, RawCall *calls);

// ---- Machine code: actions ----

// Tells LLVM's frequency analysis how often each block runs, for when it heads an irreducible loop.
void shim_set_header_weights(ShimMachine *machine, const uint64_t *weights);

// Keeps LLVM's tail duplication from copying `block`, until `shim_allow_copying`.
void shim_forbid_copying(ShimMachine *machine, uint32_t block);
void shim_allow_copying(ShimMachine *machine);

// Before register allocation: the call is to save the scratch registers that are live.
void shim_keep_registers_across(ShimMachine *machine, uint32_t call);

// These add a block that nothing leads to, and return its number, which is the next free one.
uint32_t shim_copy_block(ShimMachine *machine, uint32_t original);
uint32_t shim_add_jump_to(ShimMachine *machine, uint32_t target);

// `from` ends in branches that the target understands.
void shim_redirect(ShimMachine *machine, uint32_t from, uint32_t old_target, uint32_t new_target);

// The blocks from position `first_cold` on go to the cold section.
void shim_reorder(ShimMachine *machine, const uint32_t *order, uint32_t first_cold);

// Where `block` ends in a conditional jump and a plain one, makes the first go to `target`.
void shim_jump_first_to(ShimMachine *machine, uint32_t block, uint32_t target);

void shim_align(ShimMachine *machine, uint32_t block, uint32_t boundary, uint32_t max_padding);

// ---- Machine code: allocated registers ----

// For each block. Here and below, debug instructions do not count.
void shim_count_instructions(const ShimMachine *machine, uint32_t *counts);

RegisterSet shim_scratch_registers(const ShimMachine *machine);

typedef struct RawRegisters {
  RegisterSet live_in;
  unsigned holds;
  bool is_analysable, is_landing_pad;
} RawRegisters;

RawRegisters shim_read_registers(ShimMachine *machine, uint32_t block, RegisterUse *uses);

// Numbers the function's instructions, block after block, for the actions below.
void shim_number_instructions(ShimMachine *machine);

typedef struct RegisterPair {
  uint8_t first, second;
} RegisterPair;

void shim_swap_in_instruction(ShimMachine *machine, uint32_t instruction, RegisterPair pair,
                              bool inputs, bool outputs);
void shim_swap_on_entry(ShimMachine *machine, uint32_t block, RegisterPair pair);

// If no instruction has the number `before`, it goes before the block's branches.
void shim_add_move(ShimMachine *machine, uint32_t block, uint32_t before, uint8_t to, uint8_t from);

void shim_recompute_live_ins(ShimMachine *machine, uint32_t block);

// ---- Machine code: frames ----

// A block, apart from the prologue that opens the entry and the epilogue before a return.
typedef struct RawFrameUse {
  uint32_t instructions;
  unsigned holds;
  bool uses_frame; // it calls, or names the stack or a callee-saved register
  bool returns, is_analysable, is_landing_pad;
  bool prologue_clobbers_input;
} RawFrameUse;

typedef struct RawPrologue {
  uint32_t instructions;
  bool has_call;
} RawPrologue;

RawPrologue shim_read_frame_uses(const ShimMachine *machine, RawFrameUse *uses);

// How many general registers a block wants.
typedef struct RawPressure {
  uint32_t at_once;
  uint32_t across_a_call;
  uint32_t calls;
  bool names_callee_saved; // or overwrites one, as a few instructions and conventions do
} RawPressure;

uint32_t shim_count_callee_saved(const ShimMachine *machine);

// Just before register allocation. False if the allocator is one that does not compute this.
bool shim_read_pressure(const ShimMachine *machine, RawPressure *pressure);

// After that: keeps the allocator from using callee-saved registers in the block, until the
// release.
void shim_reserve_callee_saved(ShimMachine *machine, uint32_t block, uint32_t but_first);
void shim_release_callee_saved(ShimMachine *machine);

// Opens the block with a copy of the entry's prologue.
void shim_add_prologue(ShimMachine *machine, uint32_t block);

// Takes any prologue and epilogue out of the block.
void shim_strip_frame(ShimMachine *machine, uint32_t block);

// ---- Machine code, once it is laid out ----

typedef struct PlacedBlock {
  LLVMBasicBlockRef source; // may be null
  uint32_t size;
} PlacedBlock;

typedef struct PlacedCall {
  uint32_t block;
  uint32_t offset;     // in the block
  LLVMValueRef global; // that the instruction names, if any
  const char *symbol;  // that it names instead, such as a function of the runtime
} PlacedCall;

// The blocks in the entry's section, and their calls.
typedef struct PlacedCode {
  PlacedBlock *blocks;
  PlacedCall *calls;
  uint32_t block_count, call_count;
  uint32_t alignment;
} PlacedCode;

// Fills in a `code` that is empty but has room for all of the function's blocks and calls.
void shim_read_placed_code(const ShimMachine *machine, PlacedCode *code);

typedef struct ColdPart {
  bool exists;
  uint32_t opener;
  bool opens_with_entry_stack; // on x86: its first unwind rule says that there is no frame
} ColdPart;

ColdPart shim_cold_part(const ShimMachine *machine);

// Those that come before the block's first instruction.
void shim_drop_opening_unwind_rules(ShimMachine *machine, uint32_t block);

// Gives the block a relocation that names the function's symbol and patches nothing.
void shim_refer_to_function(ShimMachine *machine, uint32_t block);

// Adds inline assembly that must hold no instruction.
void shim_add_directives(ShimMachine *machine, const char *text);

#ifdef __cplusplus
}
#endif

#endif
