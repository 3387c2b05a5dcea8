// Carries out the steps of a plan.
#include "plugin/shim/machine.h"

#include <llvm/CodeGen/BasicBlockSectionUtils.h>
#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/CodeGen/MachineBranchProbabilityInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/MC/MCContext.h>

using namespace llvm;

namespace {

constexpr StringLiteral KEEP_WHOLE = "pgoco_whole";

// After this the block no longer cares what lies behind it.
void spell_out_fall_through(const ShimMachine &machine, MachineBasicBlock &block) {
  if (MachineBasicBlock *next = block.getFallThrough(/*JumpToFallThrough=*/false))
    machine.instructions.insertUnconditionalBranch(block, next, block.findBranchDebugLoc());
}

} // namespace

void shim_set_header_weights(ShimMachine *machine, const uint64_t *weights) {
  for (const auto [index, block] : enumerate(machine->blocks))
    block->setIrrLoopHeaderWeight(weights[index]);
  auto *frequencies = machine->pass.getAnalysisIfAvailable<MachineBlockFrequencyInfoWrapperPass>();
  auto *probabilities =
      machine->pass.getAnalysisIfAvailable<MachineBranchProbabilityInfoWrapperPass>();
  auto *loops = machine->pass.getAnalysisIfAvailable<MachineLoopInfoWrapperPass>();
  if (frequencies && probabilities && loops)
    frequencies->getMBFI().calculate(machine->function, probabilities->getMBPI(), loops->getLI());
}

// An instruction with a label must stay unique. A label that is left behind does no harm.
void shim_forbid_copying(ShimMachine *machine, uint32_t block) {
  MachineFunction &function = machine->function;
  MachineInstr &jump = machine->blocks[block]->back();
  if (!jump.getPreInstrSymbol())
    jump.setPreInstrSymbol(function, function.getContext().getOrCreateSymbol(
                                         Twine(function.getDataLayout().getPrivateGlobalPrefix()) +
                                         KEEP_WHOLE + Twine(function.getFunctionNumber()) + "_" +
                                         Twine(block)));
}

void shim_allow_copying(ShimMachine *machine) {
  for (MachineBasicBlock *block : machine->blocks)
    for (MachineInstr &jump : block->terminators())
      if (jump.getPreInstrSymbol() && jump.getPreInstrSymbol()->getName().contains(KEEP_WHOLE))
        jump.setPreInstrSymbol(machine->function, nullptr);
}

void shim_copy_block(ShimMachine *machine, uint32_t original, uint32_t predecessor) {
  MachineBasicBlock &source = *machine->blocks[original];
  MachineBasicBlock &from = *machine->blocks[predecessor];
  spell_out_fall_through(*machine, source);
  spell_out_fall_through(*machine, from);

  MachineBasicBlock *copy = machine->function.CreateMachineBasicBlock(source.getBasicBlock());
  machine->function.push_back(copy);
  machine->blocks.push_back(copy);
  copy->setCallFrameSize(source.getCallFrameSize());
  for (const MachineInstr &instruction : source)
    if (!instruction.isDebugPHI() && !instruction.isDebugLabel())
      machine->instructions.duplicate(*copy, copy->end(), instruction);
  for (auto successor = source.succ_begin(); successor != source.succ_end(); ++successor)
    copy->copySuccessor(&source, successor);
  for (const auto &live : source.liveins())
    copy->addLiveIn(live);
  from.ReplaceUsesOfBlockWith(&source, copy);
}

void shim_reorder(ShimMachine *machine, const uint32_t *order, uint32_t first_cold) {
  MachineFunction &function = machine->function;
  const bool splits = first_cold < machine->blocks.size();
  if (splits)
    function.setBBSectionsType(BasicBlockSection::Preset);
  std::vector<uint32_t> position(function.getNumBlockIDs());
  for (uint32_t at = 0; at < machine->blocks.size(); at++) {
    MachineBasicBlock *block = machine->blocks[order[at]];
    position[block->getNumber()] = at;
    if (at >= first_cold)
      block->setSectionID(MBBSectionID::ColdSectionID);
  }
  sortBasicBlocksAndUpdateBranches(function,
                                   [&](const MachineBasicBlock &a, const MachineBasicBlock &b) {
                                     return position[a.getNumber()] < position[b.getNumber()];
                                   });
  // Sorting marks the ends of sections even where there are none, and a later splitter would trust
  // those marks.
  if (!splits) {
    function.front().setIsBeginSection(false);
    function.back().setIsEndSection(false);
  }
  function.RenumberBlocks();
}

void shim_jump_first_to(ShimMachine *machine, uint32_t block, uint32_t target) {
  MachineBasicBlock &source = *machine->blocks[block];
  Branch branch(*machine, source);
  if (!branch.is_plain || branch.condition.empty() || branch.otherwise != machine->blocks[target] ||
      machine->instructions.reverseBranchCondition(branch.condition))
    return;
  const DebugLoc location = source.findBranchDebugLoc();
  machine->instructions.removeBranch(source);
  machine->instructions.insertBranch(source, branch.otherwise, branch.taken, branch.condition,
                                     location);
}

void shim_align(ShimMachine *machine, uint32_t block, uint32_t boundary, uint32_t max_padding) {
  machine->blocks[block]->setAlignment(Align(boundary), max_padding);
}
