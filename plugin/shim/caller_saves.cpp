// Lets values stay in scratch registers across chosen calls. The register allocator is told that
// such a call keeps them; afterwards the live ones are saved before it and restored behind it.
#include "plugin/shim/caller_saves.h"

#include "plugin/shim/llvm_versions.h"
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/SlotIndexes.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>

using namespace llvm;

namespace {

const TargetRegisterInfo &registers_of(const MachineFunction &function) {
  return *function.getSubtarget().getRegisterInfo();
}

// The true mask, and every general register in which the call returns nothing.
const uint32_t *generous_mask(MachineFunction &function, const MachineInstr &call,
                              const uint32_t *true_mask) {
  const TargetRegisterInfo &registers = registers_of(function);
  uint32_t *mask = function.allocateRegMask();
  std::copy_n(true_mask, MachineOperand::getRegMaskSize(registers.getNumRegs()), mask);
  for (const MCPhysReg whole : general_registers(function)) {
    const bool is_result = any_of(call.all_defs(), [&](const MachineOperand &result) {
      return registers.regsOverlap(result.getReg(), whole);
    });
    if (!is_result && !function.getRegInfo().isReserved(whole))
      for (const MCPhysReg part : registers.subregs_inclusive(whole))
        mask[part / 32] |= 1U << part % 32;
  }
  return mask;
}

class Saver {
public:
  explicit Saver(MachineFunction &function)
      : function(function), registers(registers_of(function)) {}

  // `live` holds what is live behind the call.
  void save_around(MachineInstr &call, MachineOperand &mask, const uint32_t *true_mask,
                   const LiveRegUnits &live) {
    const TargetRegisterClass &general = general_registers(function);
    MachineBasicBlock &block = *call.getParent();
    unsigned saved = 0;
    for (const MCPhysReg each : general) {
      if (live.available(each) || mask.clobbersPhysReg(each) ||
          !MachineOperand::clobbersPhysReg(true_mask, each))
        continue;
      if (saved == slots.size())
        slots.push_back(function.getFrameInfo().CreateSpillStackObject(
            registers.getSpillSize(general), registers.getSpillAlign(general)));
      add_spill(block, call, each, slots[saved]);
      add_reload(block, std::next(call.getIterator()), each, slots[saved]);
      saved++;
    }
    mask.setRegMask(true_mask);
    function.getRegInfo().addPhysRegsUsedFromRegMask(true_mask);
  }

private:
  MachineFunction &function;
  const TargetRegisterInfo &registers;
  SmallVector<int> slots;
};

void number_new_instructions(MachineFunction &function, SlotIndexes &indexes) {
  for (MachineBasicBlock &block : function)
    for (MachineInstr &instruction : block)
      if (!instruction.isDebugOrPseudoInstr() && !indexes.hasIndex(instruction))
        indexes.insertMachineInstrInMaps(instruction);
}

} // namespace

void shim_keep_registers_across(ShimMachine *machine, uint32_t call) {
  CallerSaves *saves = machine->pass.getAnalysisIfAvailable<CallerSaves>();
  MachineInstr &instruction = *machine->calls[call];
  MachineOperand &mask = *find_if(instruction.operands(), std::mem_fn(&MachineOperand::isRegMask));
  const uint32_t *generous = generous_mask(machine->function, instruction, mask.getRegMask());
  saves->true_mask[generous] = mask.getRegMask();
  mask.setRegMask(generous);
}

void SaveAroundCalls::getAnalysisUsage(AnalysisUsage &usage) const {
  usage.setPreservesAll();
  MachineFunctionPass::getAnalysisUsage(usage);
}

bool SaveAroundCalls::runOnMachineFunction(MachineFunction &function) {
  CallerSaves *saves = getAnalysisIfAvailable<CallerSaves>();
  if (!saves || saves->true_mask.empty())
    return false;
  Saver saver(function);
  LiveRegUnits live(registers_of(function));
  for (MachineBasicBlock &block : function) {
    live.clear();
    live.addLiveOuts(block);
    for (MachineInstr &instruction : reverse(block)) {
      for (MachineOperand &operand : instruction.operands())
        if (const uint32_t *true_mask =
                operand.isRegMask() ? saves->true_mask.lookup(operand.getRegMask()) : nullptr)
          saver.save_around(instruction, operand, true_mask, live);
      if (!instruction.isDebugInstr())
        live.stepBackward(instruction);
    }
  }
  saves->true_mask.clear();
  if (auto *numbering = getAnalysisIfAvailable<SlotIndexesWrapperPass>())
    number_new_instructions(function, numbering->getSI());
  // The cached ranges of physical registers know nothing of the saves. LLVM makes them on demand.
  if (auto *intervals = getAnalysisIfAvailable<LiveIntervalsWrapperPass>())
    for (const MCPhysReg each : general_registers(function))
      intervals->getLIS().removeAllRegUnitsForPhysReg(each);
  return true;
}
