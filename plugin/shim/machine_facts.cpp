// Flattens a machine function into arrays.
#include "plugin/shim/instruction_size.h"
#include "plugin/shim/llvm_versions.h"
#include "plugin/shim/machine.h"
#include "plugin/shim/workarounds.h"

#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineBranchProbabilityInfo.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TailDuplicator.h>
#include <llvm/IR/Function.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

unsigned kinds_of(const MachineInstr &instruction) {
  const bool is_code = !instruction.isMetaInstruction();
  const std::pair<bool, unsigned> tests[] = {
      {is_code && !instruction.isPseudo() && !instruction.isBranch(), HOLDS_PLAIN_CODE},
      {instruction.isPosition(), HOLDS_LABEL},
      {instruction.isInlineAsm(), HOLDS_INLINE_ASM},
      {instruction.getOpcode() == TargetOpcode::INLINEASM_BR, HOLDS_ASM_GOTO},
      {instruction.isBundled(), HOLDS_BUNDLE},
      {instruction.isNotDuplicable(), HOLDS_UNCOPYABLE},
      {is_code && instruction.getFlag(MachineInstr::FrameSetup), HOLDS_FRAME_SETUP},
      {is_code && instruction.getFlag(MachineInstr::FrameDestroy), HOLDS_FRAME_DESTROY},
      {instruction.isCall() && instruction.isPseudo() && !instruction.isReturn(),
       HOLDS_PSEUDO_CALL}};
  unsigned kinds = 0;
  for (const auto &[holds, kind] : tests)
    kinds |= holds ? kind : 0;
  return kinds;
}

namespace {

bool ends_in_indirect_jump(const MachineBasicBlock *block) {
  return !block->empty() && block->back().isIndirectBranch();
}

uint64_t busy_on_entry(const MachineBasicBlock &block) {
  const MachineFunction &function = *block.getParent();
  const TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  LiveRegUnits live(registers);
  for (const auto &input : block.liveins())
    live.addReg(input.PhysReg);
  uint64_t busy = 0;
  for (const MCPhysReg each : general_registers(function))
    if (const uint64_t number = registers.getDwarfRegNum(each, true);
        number < 64 && (!live.available(each) || function.getRegInfo().isReserved(each)))
      busy |= uint64_t{1} << number;
  return busy;
}

RawBlock read_block(const ShimMachine &machine, MachineBasicBlock &block,
                    const InstructionSizer &sizer, TailDuplicator &duplicator) {
  RawBlock raw = {};
  raw.alignment = block.getAlignment().value();
  for (const MachineInstr &instruction : block.instrs()) {
    raw.size += instruction.isBundle() ? 0 : sizer.size_of(instruction);
    raw.holds |= kinds_of(instruction);
  }
  raw.busy_on_entry = busy_on_entry(block);
  raw.is_landing_pad = block.isEHPad();
  raw.is_address_taken = block.hasAddressTaken();
  raw.is_asm_goto_target = block.isInlineAsmBrIndirectTarget();
  raw.is_analysable = Branch(machine, block).is_plain;
  raw.has_indirect_jump = ends_in_indirect_jump(&block);
  raw.may_throw_to_pad = block.hasEHPadSuccessor();
  raw.may_leave_by_asm_goto = block.mayHaveInlineAsmBr();
  raw.target_allows_copy = duplicator.shouldTailDuplicate(false, block);
  raw.target_allows_split = machine.instructions.isMBBSafeToSplitToCold(block);
  return raw;
}

RawCall read_call(const ShimMachine &machine, const MachineInstr &call, uint32_t block) {
  RawCall raw = {block};
  raw.is_pseudo = call.isPseudo();
  raw.is_bundled = call.isBundled();
  raw.has_register_mask = any_of(call.operands(), std::mem_fn(&MachineOperand::isRegMask));
  raw.may_throw_to_pad = call.getParent()->hasEHPadSuccessor();
  const auto end = call.getParent()->instr_end();
  const auto next = next_nodbg(call.getIterator(), end);
  raw.closes_call_frame = next != end && machine.instructions.isFrameInstr(*next);
  raw.stack_bytes = raw.closes_call_frame ? machine.instructions.getFrameSize(*next) : 0;
  return raw;
}

} // namespace

MachineFacts shim_machine_facts(const ShimMachine *machine) {
  MachineFunction &function = machine->function;
  const TargetMachine &target = function.getTarget();
  MachineFacts facts = {};
  facts.function = wrap(&function.getFunction());
  facts.block_count = machine->blocks.size();
  facts.is_optimised = target.getOptLevel() != CodeGenOptLevel::None;
  facts.is_outlined = function.isOutlined();
  facts.has_funclets = function.hasEHFunclets() || function.hasEHScopes();
  facts.target_allows_split = machine->instructions.isFunctionSafeToSplit(function);
  facts.has_llvm_splitter =
      target.Options.EnableMachineFunctionSplitter || was_given("enable-split-machine-functions");
  facts.has_block_sections = target.getBBSectionsType() != BasicBlockSection::None;
  facts.has_large_code_model = target.getCodeModel() == CodeModel::Large;
  facts.target_uses_cfi_fixup = target.Options.EnableCFIFixup;
  facts.has_own_assembler = target.getMCAsmInfo()->useIntegratedAssembler();
  facts.has_inline_asm = function.hasInlineAsm();
  facts.realigns_stack = function.getSubtarget().getRegisterInfo()->shouldRealignStack(function);
  facts.has_variable_frame = function.getFrameInfo().hasVarSizedObjects() ||
                             function.getFrameInfo().hasOpaqueSPAdjustment();
  facts.guarantees_tail_calls = target.Options.GuaranteedTailCallOpt;
  facts.saves_all_for_unwinder = function.callsUnwindInit() || function.callsEHReturn();
  return facts;
}

size_t shim_count_calls(const ShimMachine *machine) {
  size_t count = 0;
  for (const MachineBasicBlock *block : machine->blocks)
    count += count_if(block->instrs(), is_real_call);
  return count;
}

void shim_read_calls(ShimMachine *machine, RawCall *calls) {
  machine->calls.clear();
  for (const auto [index, block] : enumerate(machine->blocks))
    for (MachineInstr &call : make_filter_range(block->instrs(), is_real_call)) {
      *calls++ = read_call(*machine, call, index);
      machine->calls.push_back(&call);
    }
}

bool shim_has_indirect_jump(const ShimMachine *machine) {
  return any_of(machine->blocks, ends_in_indirect_jump);
}

size_t shim_count_edges(const ShimMachine *machine) {
  size_t count = 0;
  for (const MachineBasicBlock *block : machine->blocks)
    count += block->succ_size();
  return count;
}

void shim_read_edges(const ShimMachine *machine, PgocoEdge *edges) {
  std::vector<uint32_t> index_of(machine->function.getNumBlockIDs());
  for (const auto [index, block] : enumerate(machine->blocks))
    index_of[block->getNumber()] = index;
  for (MachineBasicBlock *block : machine->blocks) {
    const Branch branch(*machine, *block);
    // A block that the target cannot analyse may fall through all the same.
    const MachineBasicBlock *next = block->getFallThrough();
    for (auto successor = block->succ_begin(); successor != block->succ_end(); ++successor) {
      const bool is_direct =
          !(*successor)->isEHPad() &&
          (*successor == next ||
           (branch.is_plain && (*successor == branch.taken || *successor == branch.otherwise)));
      const double probability =
          static_cast<double>(block->getSuccProbability(successor).getNumerator()) /
          BranchProbability::getDenominator();
      *edges++ = {index_of[block->getNumber()], index_of[(*successor)->getNumber()], probability,
                  !is_direct};
    }
  }
}

void shim_read_blocks(const ShimMachine *machine, RawBlock *blocks) {
  const InstructionSizer sizer(machine->function);
  const MachineBranchProbabilityInfo probabilities;
  TailDuplicator duplicator;
  duplicator.initMF(machine->function, /*PreRegAlloc=*/false, &probabilities, nullptr, nullptr,
                    /*LayoutMode=*/true, /*TailDupSize=*/UINT_MAX);
  for (MachineBasicBlock *block : machine->blocks)
    *blocks++ = read_block(*machine, *block, sizer, duplicator);
}
