// Facts and actions for moving a function's prologue off its hot paths.
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetLowering.h>

#include <numeric>

using namespace llvm;

namespace {

using Run = iterator_range<MachineBasicBlock::iterator>;

bool belongs_to(const MachineInstr &instruction, MachineInstr::MIFlag part) {
  return !instruction.isTerminator() &&
         (instruction.getFlag(part) || instruction.isCFIInstruction() ||
          instruction.isDebugInstr());
}

// The prologue and the epilogue may have debug instructions mixed in, which are not part of them.
Run prologue_of(MachineBasicBlock &block) {
  auto end = block.begin();
  while (block.isEntryBlock() && end != block.end() && belongs_to(*end, MachineInstr::FrameSetup))
    ++end;
  return {block.begin(), end};
}

Run epilogue_of(MachineBasicBlock &block) {
  const auto end = block.getFirstTerminator();
  const auto earliest = prologue_of(block).end();
  auto begin = end;
  while (block.isReturnBlock() && begin != earliest &&
         belongs_to(*std::prev(begin), MachineInstr::FrameDestroy))
    --begin;
  return {begin, end};
}

auto without_debug(Run run) {
  return instructionsWithoutDebug(run.begin(), run.end(), /*SkipPseudoOp=*/false);
}

SmallVector<MCPhysReg> callee_saved(const MachineFunction &function) {
  SmallVector<MCPhysReg> saved;
  for (const MCPhysReg *each = function.getRegInfo().getCalleeSavedRegs(); *each; each++)
    saved.push_back(*each);
  return saved;
}

// The stack pointer and the callee-saved registers, with all their parts.
BitVector frame_registers(const MachineFunction &function) {
  const TargetSubtargetInfo &target = function.getSubtarget();
  SmallVector<MCPhysReg> wholes = callee_saved(function);
  wholes.push_back(target.getTargetLowering()->getStackPointerRegisterToSaveRestore());
  BitVector parts(target.getRegisterInfo()->getNumRegs());
  for (const MCPhysReg whole : wholes)
    for (MCRegAliasIterator part(whole, target.getRegisterInfo(), true); part.isValid(); ++part)
      parts.set(*part);
  return parts;
}

// A tail call names the stack pointer without using the frame.
bool uses_frame(const MachineInstr &instruction, const BitVector &of_frame) {
  const auto is_of_frame = [&](const MachineOperand &operand) {
    return operand.isFI() ||
           (operand.isReg() && operand.getReg().isPhysical() && of_frame[operand.getReg()]);
  };
  if (instruction.isReturn())
    return any_of(instruction.explicit_operands(), is_of_frame);
  return instruction.isCall() || any_of(instruction.operands(), is_of_frame);
}

bool prologue_clobbers_input(MachineBasicBlock &block, const BitVector &of_frame) {
  const TargetRegisterInfo *registers = block.getParent()->getSubtarget().getRegisterInfo();
  for (const MachineInstr &instruction : prologue_of(block.getParent()->front()))
    for (const auto &input : block.liveins())
      if (!of_frame[input.PhysReg] && instruction.modifiesRegister(input.PhysReg, registers))
        return true;
  return false;
}

void add_saved_as_inputs(MachineBasicBlock &block) {
  const MachineFunction &function = *block.getParent();
  for (const CalleeSavedInfo &saved : function.getFrameInfo().getCalleeSavedInfo())
    if (!function.getRegInfo().isReserved(saved.getReg()) && !block.isLiveIn(saved.getReg()))
      block.addLiveIn(saved.getReg());
}

LiveIntervals *intervals_of(const ShimMachine &machine) {
  auto *wrapper = machine.pass.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
  return wrapper ? &wrapper->getLIS() : nullptr;
}

} // namespace

RawPrologue shim_read_frame_uses(const ShimMachine *machine, RawFrameUse *uses) {
  const BitVector of_frame = frame_registers(machine->function);
  for (MachineBasicBlock *block : machine->blocks) {
    RawFrameUse use = {};
    const Run epilogue = epilogue_of(*block);
    for (const Run body :
         {Run(prologue_of(*block).end(), epilogue.begin()), Run(epilogue.end(), block->end())})
      for (const MachineInstr &instruction : without_debug(body)) {
        use.instructions += !instruction.isMetaInstruction();
        use.holds |= kinds_of(instruction);
        use.uses_frame |= uses_frame(instruction, of_frame);
      }
    use.returns = block->isReturnBlock();
    use.is_analysable = Branch(*machine, *block).is_plain;
    use.is_landing_pad = block->isEHPad();
    use.prologue_clobbers_input = prologue_clobbers_input(*block, of_frame);
    *uses++ = use;
  }
  RawPrologue prologue = {};
  for (const MachineInstr &instruction : prologue_of(machine->function.front())) {
    prologue.instructions += !instruction.isMetaInstruction();
    prologue.has_call |= instruction.isCall();
  }
  return prologue;
}

uint32_t shim_count_callee_saved(const ShimMachine *machine) {
  return callee_saved(machine->function).size();
}

bool shim_read_pressure(const ShimMachine *machine, RawPressure *pressure) {
  const LiveIntervals *intervals = intervals_of(*machine);
  if (!intervals)
    return false;
  const MachineRegisterInfo &values = machine->function.getRegInfo();
  const TargetRegisterInfo *registers = values.getTargetRegisterInfo();
  SlotIndexes &indexes = *intervals->getSlotIndexes();
  const auto number = [zero = indexes.getZeroIndex()](SlotIndex at) { return zero.distance(at); };
  std::vector<int> live(number(indexes.getLastIndex()) + SlotIndex::InstrDist);
  for (unsigned index = 0; index < values.getNumVirtRegs(); index++) {
    const Register value = Register::index2VirtReg(index);
    if (!values.reg_nodbg_empty(value) && intervals->hasInterval(value) &&
        registers->isGeneralPurposeRegister(machine->function,
                                            values.getRegClass(value)->getRegister(0)))
      for (const LiveRange::Segment &segment : intervals->getInterval(value)) {
        live[number(segment.start)]++;
        live[number(segment.end)]--;
      }
  }
  std::partial_sum(live.begin(), live.end(), live.begin());
  const SmallVector<MCPhysReg> saved = callee_saved(machine->function);
  for (MachineBasicBlock *block : machine->blocks) {
    RawPressure wanted = {};
    wanted.at_once = *std::max_element(live.begin() + number(indexes.getMBBStartIdx(block)),
                                       live.begin() + number(indexes.getMBBEndIdx(block)));
    for (const MachineInstr &instruction : without_debug(*block)) {
      if (instruction.isCall() && !instruction.isReturn()) {
        wanted.calls++;
        wanted.across_a_call =
            std::max<uint32_t>(wanted.across_a_call,
                               live[number(indexes.getInstructionIndex(instruction).getRegSlot())]);
      }
      wanted.names_callee_saved |= any_of(saved, [&](MCPhysReg each) {
        return instruction.readsRegister(each, registers) ||
               instruction.modifiesRegister(each, registers);
      });
    }
    *pressure++ = wanted;
  }
  return true;
}

// The registers seem to hold something from the block's start to its end.
void shim_reserve_callee_saved(ShimMachine *machine, uint32_t block, uint32_t but_first) {
  MachineBasicBlock &code = *machine->blocks[block];
  const auto add = [&](MachineBasicBlock::iterator at, unsigned opcode) {
    return BuildMI(code, at, DebugLoc(), machine->instructions.get(opcode))
        .setMIFlag(MachineInstr::FrameSetup);
  };
  const MachineInstrBuilder start = add(code.SkipPHIsAndLabels(code.begin()), TargetOpcode::KILL);
  const MachineInstrBuilder end = add(code.getFirstTerminator(), TargetOpcode::KILL);
  LiveIntervals &intervals = *intervals_of(*machine);
  const SmallVector<MCPhysReg> saved = callee_saved(machine->function);
  for (const MCPhysReg each : drop_begin(saved, std::min<size_t>(but_first, saved.size())))
    if (!machine->function.getRegInfo().isReserved(each)) {
      start.addReg(each, RegState::ImplicitDefine);
      end.addReg(each, RegState::ImplicitKill);
      intervals.removeAllRegUnitsForPhysReg(each);
    }
  intervals.InsertMachineInstrInMaps(*start);
  intervals.InsertMachineInstrInMaps(*end);
}

void shim_release_callee_saved(ShimMachine *machine) {
  for (MachineBasicBlock *block : machine->blocks)
    for (MachineInstr &instruction : make_early_inc_range(*block))
      if (instruction.isKill() && instruction.getFlag(MachineInstr::FrameSetup))
        instruction.eraseFromParent();
}

void shim_add_prologue(ShimMachine *machine, uint32_t block) {
  MachineBasicBlock &code = *machine->blocks[block];
  const auto start = code.begin();
  for (const MachineInstr &instruction : without_debug(prologue_of(machine->function.front())))
    machine->instructions.duplicate(code, start, instruction);
  add_saved_as_inputs(code);
}

void shim_strip_frame(ShimMachine *machine, uint32_t block) {
  MachineBasicBlock &code = *machine->blocks[block];
  for (const auto part_of : {epilogue_of, prologue_of})
    for (MachineInstr &instruction : make_early_inc_range(part_of(code)))
      if (!instruction.isDebugInstr())
        instruction.eraseFromParent();
  add_saved_as_inputs(code);
}
