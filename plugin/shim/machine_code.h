// The shim's facts and actions on machine code, under the rules of shim.h.
#ifndef PGOCO_PLUGIN_SHIM_MACHINE_CODE_H
#define PGOCO_PLUGIN_SHIM_MACHINE_CODE_H

#include "solvers/machine/block_facts.h"

#include <llvm-c/Types.h>
#include <pgoco/pgoco.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Facts ----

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

// ---- Actions ----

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

// ---- Allocated registers ----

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

// ---- Frames ----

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

// ---- Once it is laid out ----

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
