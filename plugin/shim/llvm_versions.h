// All the code that differs between the versions of LLVM. The rest is written for the newest.
//
// Two differences in IR need no code, but a step must allow for them. In LLVM 21 the values of a
// switch's cases are among its operands, and a lifetime marker takes a size before its pointer.
#ifndef PGOCO_PLUGIN_SHIM_LLVM_VERSIONS_H
#define PGOCO_PLUGIN_SHIM_LLVM_VERSIONS_H

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

// LLVM 21 takes targets off an indirectbr and leaves its weights as they were, which is invalid IR.
enum { KEEPS_GOTO_WEIGHTS_VALID = LLVM_VERSION_MAJOR >= 22 };

#if LLVM_VERSION_MAJOR < 22
static inline LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef choice, unsigned successor) {
  return LLVMGetOperand(choice, 2 * successor);
}
#endif

#ifdef __cplusplus
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Target/TargetMachine.h>
#if LLVM_VERSION_MAJOR < 22
#include <llvm/Passes/PassPlugin.h>
#else
#include <llvm/Plugins/PassPlugin.h>
#endif

// An argument that LLVM 22 dropped, with its comma if another follows it.
#if LLVM_VERSION_MAJOR < 22
#define BEFORE_22(...) __VA_ARGS__
#else
#define BEFORE_22(...)
#endif

inline const llvm::TargetRegisterClass &general_registers(const llvm::MachineFunction &function) {
  return *function.getSubtarget().getRegisterInfo()->getPointerRegClass(BEFORE_22(function));
}

inline void add_spill(llvm::MachineBasicBlock &block, llvm::MachineBasicBlock::iterator at,
                      llvm::Register general, int slot) {
  const llvm::TargetSubtargetInfo &target = block.getParent()->getSubtarget();
  target.getInstrInfo()->storeRegToStackSlot(
      block, at, general, /*isKill=*/false, slot, &general_registers(*block.getParent()),
      BEFORE_22(target.getRegisterInfo(), ) llvm::Register());
}

inline void add_reload(llvm::MachineBasicBlock &block, llvm::MachineBasicBlock::iterator at,
                       llvm::Register general, int slot) {
  const llvm::TargetSubtargetInfo &target = block.getParent()->getSubtarget();
  target.getInstrInfo()->loadRegFromStackSlot(
      block, at, general, slot, &general_registers(*block.getParent()),
      BEFORE_22(target.getRegisterInfo(), ) llvm::Register());
}

#undef BEFORE_22

// A relocation that names the function and patches nothing, not yet in any block.
inline llvm::MachineInstr *empty_relocation_to(llvm::MachineFunction &function) {
  using namespace llvm;
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
#if LLVM_VERSION_MAJOR < 22
  return BuildMI(function, DebugLoc(), instructions.get(TargetOpcode::INLINEASM))
      .addExternalSymbol(".reloc ., BFD_RELOC_NONE, ${0:c}")
      .addImm(InlineAsm::Extra_HasSideEffects)
      .addImm(InlineAsm::Flag(InlineAsm::Kind::Imm, 1))
      .addGlobalAddress(&function.getFunction());
#else
  const MCSymbol *symbol = function.getTarget().getSymbol(&function.getFunction());
  return BuildMI(function, DebugLoc(), instructions.get(TargetOpcode::RELOC_NONE))
      .addExternalSymbol(function.createExternalSymbolName(symbol->getName()));
#endif
}
#endif

#endif
