// The size of a machine instruction in bytes.
#ifndef PGOCO_PLUGIN_SHIM_INSTRUCTION_SIZE_H
#define PGOCO_PLUGIN_SHIM_INSTRUCTION_SIZE_H

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/MC/MCCodeEmitter.h>

#include <memory>

class InstructionSizer {
public:
  explicit InstructionSizer(const llvm::MachineFunction &function);
  unsigned size_of(const llvm::MachineInstr &instruction) const;

private:
  unsigned encoded_size(const llvm::MachineInstr &instruction) const;

  const llvm::MachineFunction &function;
  std::unique_ptr<llvm::MCCodeEmitter> x86_emitter;
};

#endif
