// Facts and actions on the general registers of allocated code.
#include "plugin/shim/llvm_versions.h"
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/LivePhysRegs.h>
#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

#include <array>

using namespace llvm;

namespace {

// Those that the allocator may use, by their DWARF numbers.
class Registers {
public:
  explicit Registers(const MachineFunction &function)
      : target(*function.getSubtarget().getRegisterInfo()) {
    for (const MCPhysReg each : general_registers(function))
      if (const uint64_t number = target.getDwarfRegNum(each, true);
          number < wholes.size() && !function.getRegInfo().isReserved(each))
        wholes[number] = each;
  }

  template <typename Test> RegisterSet those(Test test) const {
    RegisterSet set = 0;
    for (const auto [number, whole] : enumerate(wholes))
      set |= whole && test(whole) ? 1U << number : 0;
    return set;
  }

  RegisterSet holding(MCRegister part) const {
    return those([&](MCRegister whole) { return target.isSubRegisterEq(whole, part); });
  }

  // The same part of `whole` as `part` is of its own register.
  MCRegister like(MCRegister part, MCRegister whole) const {
    const unsigned index = target.getSubRegIndex(wholes[countr_zero(holding(part))], part);
    return index && !target.getSubRegIdxOffset(index) ? target.getSubReg(whole, index) : whole;
  }

  MCRegister swapped(MCRegister part, unsigned first, unsigned second) const {
    if (target.isSubRegisterEq(wholes[first], part))
      return like(part, wholes[second]);
    return target.isSubRegisterEq(wholes[second], part) ? like(part, wholes[first]) : part;
  }

  const TargetRegisterInfo &target;
  std::array<MCRegister, std::numeric_limits<RegisterSet>::digits> wholes = {};
};

// Whether any of the registers would do for the operand, which names one.
bool takes_any(const MachineInstr &instruction, const MachineOperand &operand,
               const Registers &registers) {
  const MCRegister named = operand.getReg();
  if (operand.isImplicit())
    return none_of(concat<const MCPhysReg>(instruction.getDesc().implicit_uses(),
                                           instruction.getDesc().implicit_defs()),
                   [&](MCPhysReg each) { return registers.target.regsOverlap(each, named); });
  if (instruction.isCopyLike() || instruction.isKill() || instruction.isImplicitDef())
    return true;
  const TargetRegisterClass *allowed = instruction.getRegClassConstraint(
      operand.getOperandNo(), instruction.getMF()->getSubtarget().getInstrInfo(),
      &registers.target);
  return allowed && !registers.those([&](MCRegister whole) {
    return !allowed->contains(registers.like(named, whole));
  });
}

RegisterUse use_of(const MachineInstr &instruction, const Registers &registers) {
  RegisterUse use = {};
  RegisterSet named = 0;
  bool is_rigid = instruction.isCall() || instruction.isTerminator() || instruction.isInlineAsm() ||
                  instruction.getFlag(MachineInstr::FrameSetup);
  for (const MachineOperand &operand : instruction.operands()) {
    if (operand.isRegMask())
      use.fixed |= registers.those([&](MCRegister each) { return operand.clobbersPhysReg(each); });
    const RegisterSet one =
        operand.isReg() && operand.getReg() ? registers.holding(operand.getReg()) : 0;
    if (!one)
      continue;
    named |= one;
    use.fixed |= takes_any(instruction, operand, registers) ? 0 : one;
    // A high byte, such as %ah, limits the other operands too.
    is_rigid |= registers.like(operand.getReg(), registers.wholes[countr_zero(one)]) !=
                operand.getReg().asMCReg();
  }
  use.fixed |= is_rigid ? named : 0;
  if (!instruction.isCopy() || use.fixed || instruction.getOperand(1).isUndef())
    return use;
  const Register written = instruction.getOperand(0).getReg();
  const RegisterSet to = registers.holding(written);
  const RegisterSet from = registers.holding(instruction.getOperand(1).getReg());
  use.is_move = to && from && (to | from) == named &&
                registers.target.getRegSizeInBits(written, instruction.getMF()->getRegInfo()) >= 32;
  use.to = countr_zero(to);
  use.from = countr_zero(from);
  return use;
}

auto real_instructions(MachineBasicBlock &block) {
  return instructionsWithoutDebug(block.begin(), block.end(), /*SkipPseudoOp=*/false);
}

void swap_debug_operands(MachineBasicBlock::iterator at, MachineBasicBlock::iterator end,
                         const Registers &registers, unsigned first, unsigned second) {
  for (; at != end && at->isDebugInstr(); ++at)
    for (MachineOperand &operand : at->operands())
      if (operand.isReg() && operand.getReg())
        operand.setReg(registers.swapped(operand.getReg(), first, second));
}

} // namespace

void shim_count_instructions(const ShimMachine *machine, uint32_t *counts) {
  for (MachineBasicBlock *block : machine->blocks)
    *counts++ = range_size(real_instructions(*block));
}

RegisterSet shim_scratch_registers(const ShimMachine *machine) {
  const Registers registers(machine->function);
  RegisterSet kept = 0;
  for (const MCPhysReg *each = machine->function.getRegInfo().getCalleeSavedRegs(); *each; each++)
    kept |= registers.holding(*each);
  return registers.those([](MCRegister) { return true; }) & ~kept;
}

RawRegisters shim_read_registers(ShimMachine *machine, uint32_t block, RegisterUse *uses) {
  MachineBasicBlock &code = *machine->blocks[block];
  const Registers registers(machine->function);
  LiveRegUnits live(registers.target);
  const auto live_now = [&] {
    return registers.those([&](MCRegister each) { return !live.available(each); });
  };
  RawRegisters raw = {};
  live.addLiveOuts(code);
  RegisterUse *use = uses + range_size(real_instructions(code));
  for (const MachineInstr &instruction : reverse(real_instructions(code))) {
    *--use = use_of(instruction, registers);
    use->live_after = live_now();
    use->is_terminator = instruction.isTerminator();
    raw.holds |= kinds_of(instruction);
    live.stepBackward(instruction);
  }
  raw.live_in = live_now();
  raw.is_analysable = Branch(*machine, code).is_plain;
  raw.is_landing_pad = code.isEHPad();
  return raw;
}

void shim_number_instructions(ShimMachine *machine) {
  machine->numbered.clear();
  for (MachineBasicBlock *block : machine->blocks)
    for (MachineInstr &instruction : real_instructions(*block))
      machine->numbered.push_back(&instruction);
}

void shim_swap_in_instruction(ShimMachine *machine, uint32_t instruction, RegisterPair pair,
                              bool inputs, bool outputs) {
  const Registers registers(machine->function);
  MachineInstr &code = *machine->numbered[instruction];
  for (MachineOperand &operand : code.operands())
    if (operand.isReg() && operand.getReg() && (operand.isDef() ? outputs : inputs)) {
      const bool was_renamable = operand.isRenamable();
      operand.setReg(registers.swapped(operand.getReg(), pair.first, pair.second));
      operand.setIsRenamable(was_renamable);
    }
  if (outputs)
    swap_debug_operands(std::next(code.getIterator()), code.getParent()->end(), registers,
                        pair.first, pair.second);
}

void shim_swap_on_entry(ShimMachine *machine, uint32_t block, RegisterPair pair) {
  const Registers registers(machine->function);
  MachineBasicBlock &code = *machine->blocks[block];
  std::vector<MachineBasicBlock::RegisterMaskPair> inputs;
  code.clearLiveIns(inputs);
  for (const auto &input : inputs)
    code.addLiveIn(registers.swapped(input.PhysReg, pair.first, pair.second));
  code.sortUniqueLiveIns();
  swap_debug_operands(code.begin(), code.end(), registers, pair.first, pair.second);
}

void shim_add_move(ShimMachine *machine, uint32_t block, uint32_t before, uint8_t to,
                   uint8_t from) {
  const Registers registers(machine->function);
  MachineBasicBlock &code = *machine->blocks[block];
  BuildMI(code,
          before < machine->numbered.size()
              ? machine->numbered[before]->getIterator()
              : MachineBasicBlock::instr_iterator(code.getFirstInstrTerminator()),
          DebugLoc(), machine->instructions.get(TargetOpcode::COPY), registers.wholes[to])
      .addReg(registers.wholes[from]);
}

void shim_recompute_live_ins(ShimMachine *machine, uint32_t block) {
  recomputeLiveIns(*machine->blocks[block]);
}
