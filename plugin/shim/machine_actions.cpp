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

// An empty block that is entered in the same state as `model`.
MachineBasicBlock &add_block_like(ShimMachine &machine, const MachineBasicBlock &model) {
  MachineBasicBlock *block = machine.function.CreateMachineBasicBlock(model.getBasicBlock());
  machine.function.push_back(block);
  machine.blocks.push_back(block);
  block->setCallFrameSize(model.getCallFrameSize());
  for (const auto &live : model.liveins())
    block->addLiveIn(live);
  return *block;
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

uint32_t shim_copy_block(ShimMachine *machine, uint32_t original) {
  MachineBasicBlock &source = *machine->blocks[original];
  spell_out_fall_through(*machine, source);
  MachineBasicBlock &copy = add_block_like(*machine, source);
  for (const MachineInstr &instruction : source)
    if (!instruction.isDebugPHI() && !instruction.isDebugLabel())
      machine->instructions.duplicate(copy, copy.end(), instruction);
  for (auto successor = source.succ_begin(); successor != source.succ_end(); ++successor)
    copy.copySuccessor(&source, successor);
  return machine->blocks.size() - 1;
}

uint32_t shim_add_jump_to(ShimMachine *machine, uint32_t target) {
  MachineBasicBlock *onward = machine->blocks[target];
  MachineBasicBlock &jump = add_block_like(*machine, *onward);
  machine->instructions.insertUnconditionalBranch(jump, onward, DebugLoc());
  jump.addSuccessor(onward, BranchProbability::getOne());
  return machine->blocks.size() - 1;
}

void shim_redirect(ShimMachine *machine, uint32_t from, uint32_t old_target, uint32_t new_target) {
  MachineBasicBlock &source = *machine->blocks[from];
  spell_out_fall_through(*machine, source);
  source.ReplaceUsesOfBlockWith(machine->blocks[old_target], machine->blocks[new_target]);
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
