// A machine function once its layout is final.
#include "shim/instruction_size.h"
#include "shim/machine.h"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InlineAsm.h>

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

// Later passes look at a function's first instruction, and a change of section ahead of it would
// drop its line number. So the text goes behind it, unless the function might end there.
void shim_add_directives(ShimMachine *machine, const char *text) {
  MachineBasicBlock &entry = machine->function.front();
  auto at = find_if(entry, [](const MachineInstr &each) { return !each.isMetaInstruction(); });
  if (at != entry.end() && !at->isTerminator() && !at->isCall() && !at->isInlineAsm())
    ++at;
  BuildMI(entry, at, DebugLoc(), machine->instructions.get(TargetOpcode::INLINEASM))
      .addExternalSymbol(machine->function.createExternalSymbolName(text))
      .addImm(InlineAsm::Extra_HasSideEffects)
      .setMIFlag(MachineInstr::FrameSetup);
}
