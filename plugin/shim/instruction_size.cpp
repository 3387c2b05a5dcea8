// Most targets know their instructions' sizes. x86 does not, so there each one is encoded.
#include "plugin/shim/instruction_size.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace {

// Stands in for an address, which needs all four bytes of a displacement.
constexpr int64_t ADDRESS = 0x12345678;

// What a pseudo-instruction that is still left (a tail call, a return, inline asm) usually becomes.
constexpr unsigned PSEUDO_BYTES = 4;

// The assembly printer turns ADD64ri32 into ADD64ri8, and so on, where the immediate fits. Opcodes
// are sorted by name, so the short form is close behind.
unsigned short_form(const MCInstrInfo &opcodes, unsigned opcode) {
  StringRef stem = opcodes.getName(opcode);
  stem.consume_back("32");
  for (unsigned other = opcode + 1; other < opcodes.getNumOpcodes(); other++) {
    StringRef name = opcodes.getName(other);
    if (!name.consume_front(stem))
      break;
    if (name == "8")
      return other;
  }
  return opcode;
}

} // namespace

InstructionSizer::InstructionSizer(const MachineFunction &function) : function(function) {
  const TargetMachine &target = function.getTarget();
  if (target.getTargetTriple().isX86())
    x86_emitter.reset(
        target.getTarget().createMCCodeEmitter(*target.getMCInstrInfo(), function.getContext()));
}

unsigned InstructionSizer::encoded_size(const MachineInstr &instruction) const {
  MCInst lowered;
  lowered.setOpcode(instruction.getOpcode());
  for (const MachineOperand &operand : instruction.explicit_operands())
    lowered.addOperand(operand.isReg()
                           ? MCOperand::createReg(operand.getReg())
                           : MCOperand::createImm(operand.isImm() ? operand.getImm() : ADDRESS));
  const MCInstrInfo &opcodes = *function.getTarget().getMCInstrInfo();
  if (lowered.size() && lowered.end()[-1].isImm() && isInt<8>(lowered.end()[-1].getImm()) &&
      opcodes.getName(lowered.getOpcode()).rtrim("32").ends_with("i"))
    lowered.setOpcode(short_form(opcodes, lowered.getOpcode()));
  SmallVector<char, 16> bytes;
  SmallVector<MCFixup, 2> fixups;
  x86_emitter->encodeInstruction(lowered, bytes, fixups, function.getSubtarget());
  return bytes.size();
}

unsigned InstructionSizer::size_of(const MachineInstr &instruction) const {
  if (instruction.isMetaInstruction())
    return 0;
  if (!x86_emitter)
    return function.getSubtarget().getInstrInfo()->getInstSizeInBytes(instruction);
  unsigned bytes = instruction.isPseudo() ? 0 : encoded_size(instruction);
  return bytes ? bytes : PSEUDO_BYTES;
}
