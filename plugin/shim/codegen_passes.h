// Puts the plugin's hooks into the code generator's pipeline.
#ifndef PGOCO_PLUGIN_SHIM_CODEGEN_PASSES_H
#define PGOCO_PLUGIN_SHIM_CODEGEN_PASSES_H

#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>

#include <string>

// Once for the process.
void register_codegen_passes();

void add_codegen_passes(const llvm::TargetMachine &target, llvm::legacy::PassManagerBase &manager,
                        llvm::TargetPassConfig &config);

// The -mllvm options that the user gave.
std::string command_line_settings();

#endif
