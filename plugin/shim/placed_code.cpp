// A machine function once its layout is final.
#include "plugin/shim/instruction_size.h"
#include "plugin/shim/llvm_versions.h"
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/MC/MCDwarf.h>

using namespace llvm;

namespace {

PlacedCall call_at(const MachineInstr &instruction, uint32_t block, uint32_t offset) {
  PlacedCall call = {block, offset};
  for (const MachineOperand &operand : instruction.explicit_operands()) {
    if (operand.isGlobal())
      call.global = wrap(operand.getGlobal());
    else if (operand.isSymbol())
      call.symbol = operand.getSymbolName();
  }
  return call;
}

bool defines_entry_stack(const MachineInstr &instruction) {
  if (!instruction.isCFIInstruction())
    return false;
  const MachineFunction &function = *instruction.getMF();
  const TargetSubtargetInfo &target = function.getSubtarget();
  const MCCFIInstruction &rule =
      function.getFrameInstructions()[instruction.getOperand(0).getCFIIndex()];
  return target.getTargetTriple().isX86() && rule.getOperation() == MCCFIInstruction::OpDefCfa &&
         rule.getOffset() == target.getFrameLowering()->getInitialCFAOffset(function) &&
         rule.getRegister() ==
             target.getRegisterInfo()->getDwarfRegNum(
                 target.getFrameLowering()->getInitialCFARegister(function), true);
}

// Ahead of the first instruction, it would cost that its line number. So it goes behind, unless the
// code might end there.
void add_near_start(MachineBasicBlock &block, MachineInstr *added) {
  auto at = find_if(block, [](const MachineInstr &each) { return !each.isMetaInstruction(); });
  if (at != block.end() && !at->isTerminator() && !at->isCall() && !at->isInlineAsm())
    ++at;
  block.insert(at, added)->setFlag(MachineInstr::FrameSetup);
}

} // namespace

void shim_read_placed_code(const ShimMachine *machine, PlacedCode *code) {
  const MachineFunction &function = machine->function;
  const InstructionSizer sizer(function);
  Align alignment =
      std::max(function.getAlignment(), function.getFunction().getAlign().valueOrOne());
  for (const MachineBasicBlock *block : machine->blocks) {
    if (!block->sameSection(&function.front()))
      break;
    uint32_t size = 0;
    for (const MachineInstr &instruction : block->instrs()) {
      if (is_real_call(instruction))
        code->calls[code->call_count++] = call_at(instruction, code->block_count, size);
      size += instruction.isBundle() ? 0 : sizer.size_of(instruction);
    }
    code->blocks[code->block_count++] = {wrap(block->getBasicBlock()), size};
    alignment = std::max(alignment, block->getAlignment());
  }
  code->alignment = alignment.value();
}

ColdPart shim_cold_part(const ShimMachine *machine) {
  for (const auto [index, block] : enumerate(machine->blocks))
    if (block->getSectionID() == MBBSectionID::ColdSectionID)
      return {true, static_cast<uint32_t>(index),
              !block->empty() && defines_entry_stack(block->front())};
  return {};
}

void shim_drop_opening_unwind_rules(ShimMachine *machine, uint32_t block) {
  MachineBasicBlock &opener = *machine->blocks[block];
  while (!opener.empty() && opener.front().isCFIInstruction())
    opener.front().eraseFromParent();
}

void shim_refer_to_function(ShimMachine *machine, uint32_t block) {
  add_near_start(*machine->blocks[block], empty_relocation_to(machine->function));
}

void shim_add_directives(ShimMachine *machine, const char *text) {
  MachineFunction &function = machine->function;
  add_near_start(*machine->blocks[0],
                 BuildMI(function, DebugLoc(), machine->instructions.get(TargetOpcode::INLINEASM))
                     .addExternalSymbol(function.createExternalSymbolName(text))
                     .addImm(InlineAsm::Extra_HasSideEffects));
}
