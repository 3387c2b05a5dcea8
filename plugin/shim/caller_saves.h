// Remembers, from before register allocation until after it, which calls were said to keep
// registers that they do not keep.
#ifndef PGOCO_PLUGIN_SHIM_CALLER_SAVES_H
#define PGOCO_PLUGIN_SHIM_CALLER_SAVES_H

#include <llvm/ADT/DenseMap.h>
#include <llvm/CodeGen/MachineFunctionPass.h>

class CallerSaves : public llvm::ImmutablePass {
public:
  static inline char ID = 0;

  CallerSaves() : ImmutablePass(ID) {}

  llvm::DenseMap<const uint32_t *, const uint32_t *> true_mask; // by the mask that stands in for it
};

// Makes those claims true. It has no way to fail or be skipped, for the code is wrong without it.
class SaveAroundCalls : public llvm::MachineFunctionPass {
public:
  static inline char ID = 0;

  SaveAroundCalls() : MachineFunctionPass(ID) {}

protected:
  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override;
  bool runOnMachineFunction(llvm::MachineFunction &function) override;
};

#endif
