// Facts and actions on the globals of IR.
#include "plugin/shim/shim.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Module.h>
#include <llvm/ProfileData/InstrProf.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

// A module that names no target is compiled for the default one.
TargetFacts shim_target_facts(LLVMModuleRef module) {
  const Triple &named = unwrap(module)->getTargetTriple();
  const Triple triple = named.empty() ? Triple(sys::getDefaultTargetTriple()) : named;
  TargetFacts facts = {};
  facts.is_elf = triple.isOSBinFormatELF();
  facts.is_linux = triple.isOSLinux();
  facts.is_x86_64 = triple.getArch() == Triple::x86_64;
  facts.is_aarch64 = triple.isAArch64();
  facts.has_64_bit_pointers = unwrap(module)->getDataLayout().getPointerSizeInBits() == 64;
  facts.is_little_endian = triple.isLittleEndian();
  return facts;
}

// A static function has carried its first name as metadata since the profile was read, so the rule
// for LTO holds without LTO too.
uint64_t shim_profile_key(LLVMValueRef function) {
  return MD5Hash(getIRPGOFuncName(*unwrap<Function>(function), /*InLTO=*/true));
}

void shim_set_entry_count(LLVMValueRef function, uint64_t count) {
  unwrap<Function>(function)->setEntryCount(count);
}

void shim_move_to_front(LLVMValueRef function) {
  Function *moved = unwrap<Function>(function);
  Module::FunctionListType &list = moved->getParent()->getFunctionList();
  list.splice(list.begin(), list, moved->getIterator());
}

void shim_keep_through_lto(LLVMValueRef function) {
  Function *kept = unwrap<Function>(function);
  appendToCompilerUsed(*kept->getParent(), kept);
}

void shim_keep_in_binary(LLVMValueRef function) {
  Function *kept = unwrap<Function>(function);
  appendToUsed(*kept->getParent(), kept);
}
