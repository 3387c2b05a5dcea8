// Turns what the shim reports of machine code into what a plan may do with it.
#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "plugin/subjects/layout.h"
#include "plugin/subjects/machine.h"
#include "support/text.h"

#include <llvm-c/Comdat.h>

enum { AARCH64_X16 = 16 };

// Labels, unwind directives and inline assembly (which may define labels) must stay unique. So does
// code that would have unwind directives under -g, which must not change the layout.
static const unsigned MUST_STAY_UNIQUE = HOLDS_LABEL | HOLDS_INLINE_ASM | HOLDS_BUNDLE |
                                         HOLDS_UNCOPYABLE | HOLDS_FRAME_SETUP |
                                         HOLDS_FRAME_DESTROY | HOLDS_PSEUDO_CALL;

static BlockFacts facts_of(RawBlock block, bool is_entry) {
  bool is_in_asm_goto = block.is_asm_goto_target || (block.holds & HOLDS_ASM_GOTO);
  return (BlockFacts){.alignment = block.alignment,
                      .is_landing_pad = block.is_landing_pad,
                      .is_address_taken = block.is_address_taken,
                      .is_in_asm_goto = is_in_asm_goto,
                      .has_code = block.holds & HOLDS_PLAIN_CODE,
                      .has_prologue = block.holds & HOLDS_FRAME_SETUP,
                      .has_epilogue = block.holds & HOLDS_FRAME_DESTROY,
                      .has_plain_branch = block.is_analysable && !block.may_leave_by_asm_goto,
                      .has_indirect_jump = block.has_indirect_jump,
                      .can_copy = block.target_allows_copy && !is_entry && !block.is_landing_pad &&
                                  !is_in_asm_goto && !block.may_throw_to_pad &&
                                  !(block.holds & MUST_STAY_UNIQUE),
                      .can_be_cold = block.target_allows_split};
}

// A cold part is tied to its function's symbol. Another definition may take that over, and only a
// group then takes the cold part away.
static bool may_lose_its_symbol(LLVMValueRef function) {
  return may_be_overridden(function) && !LLVMGetComdat(function);
}

// A split function's exception table names the section of its landing pads. lld keeps every such
// table, and so the function, unless the two are in a group.
bool needs_group_if_split(LLVMValueRef function) {
  return LLVMHasPersonalityFn(function) && !LLVMGetComdat(function);
}

// For GNU as, LLVM prints the group that cold_part.c gives a function as one that a linker may
// fold.
static bool cannot_have_its_group(MachineFacts facts) {
  return !facts.has_own_assembler && needs_group_if_split(facts.function);
}

// LLVM's own splitters own the sections. Large code may lie further apart than a jump reaches. And
// the cold part's symbol, NAME.cold, is also that of a static variable "cold" in a C function.
static bool can_split(Job *job, MachineFacts facts) {
  LLVMModuleRef module = LLVMGetGlobalParent(facts.function);
  const char *symbol = formatted(job, "%s.cold", value_name(job, facts.function));
  return facts.target_allows_split && !facts.has_llvm_splitter && !facts.has_block_sections &&
         !facts.has_large_code_model && !is_name_taken(module, symbol) &&
         !may_lose_its_symbol(facts.function) && !has_exotic_frame(facts) &&
         !cannot_have_its_group(facts);
}

// On AArch64, a linker may lengthen a jump between sections with code that overwrites x16. Where
// x16 is in use, LLVM writes a long jump itself, which lacks its landing mark or its unwind rules.
static void keep_x16_in_one_section(const Graph *flow, const RawBlock *raw, BlockFacts *facts) {
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++)
    if (raw[edge->to].busy_on_entry >> AARCH64_X16 & 1)
      facts[edge->from].can_be_cold = facts[edge->to].can_be_cold = false;
}

MachineCode read_machine_code(Job *job, const ShimMachine *machine) {
  MachineFacts function = shim_machine_facts(machine);
  RawBlock *raw = NEW(job, RawBlock, function.block_count);
  BlockFacts *facts = NEW(job, BlockFacts, function.block_count);
  uint32_t *sizes = NEW(job, uint32_t, function.block_count);
  shim_read_blocks(machine, raw);
  for (uint32_t block = 0; block < function.block_count; block++) {
    facts[block] = facts_of(raw[block], block == 0);
    sizes[block] = raw[block].size;
  }
  Graph flow = machine_flow(job, machine, sizes);
  if (target_of_module(LLVMGetGlobalParent(function.function)) == ON_AARCH64)
    keep_x16_in_one_section(&flow, raw, facts);
  return (MachineCode){.flow = flow,
                       .facts = facts,
                       .scale = function_scale(job, function.function),
                       .can_split = can_split(job, function),
                       .prologue_must_lead = function.target_uses_cfi_fixup};
}
