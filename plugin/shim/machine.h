// The shim's side of ShimMachine.
#ifndef PGOCO_PLUGIN_SHIM_MACHINE_H
#define PGOCO_PLUGIN_SHIM_MACHINE_H

#include "plugin/shim/machine_code.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

#include <vector>

struct ShimMachine {
  ShimMachine(llvm::MachineFunction &function, llvm::MachineFunctionPass &pass)
      : function(function), pass(pass), instructions(*function.getSubtarget().getInstrInfo()) {
    for (llvm::MachineBasicBlock &block : function)
      blocks.push_back(&block);
  }

  llvm::MachineFunction &function;
  llvm::MachineFunctionPass &pass;
  const llvm::TargetInstrInfo &instructions;
  std::vector<llvm::MachineBasicBlock *> blocks;
  std::vector<llvm::MachineInstr *> calls; // once they are read
  std::vector<llvm::MachineInstr *> numbered;
};

inline bool is_real_call(const llvm::MachineInstr &instruction) {
  return !instruction.isBundle() && instruction.isCall(llvm::MachineInstr::IgnoreBundle);
}

// A set of HOLDS_ flags.
unsigned kinds_of(const llvm::MachineInstr &instruction);

// How a block ends, as far as the target can tell.
struct Branch {
  Branch(const ShimMachine &machine, llvm::MachineBasicBlock &block)
      : is_plain(!machine.instructions.analyzeBranch(block, taken, otherwise, condition)) {}

  llvm::MachineBasicBlock *taken = nullptr;
  llvm::MachineBasicBlock *otherwise = nullptr;
  llvm::SmallVector<llvm::MachineOperand, 4> condition;
  bool is_plain;
};

#endif
