// Takes the counting or reading of a context-sensitive profile out of LLVM's pipeline, so that it
// can be put elsewhere.
#ifndef PGOCO_PLUGIN_SHIM_PROFILES_H
#define PGOCO_PLUGIN_SHIM_PROFILES_H

#include <llvm/Passes/PassBuilder.h>

// An LTO link is told to read one whenever it is given a profile, so this looks into the file.
bool involves_second_profile(const llvm::PGOOptions &profile);

// The builder then adds none of the passes below.
void withhold_second_profile(llvm::PassBuilder &builder);

// What counting needs in each module before an LTO link.
void add_runtime_variables(llvm::ModulePassManager &manager, const llvm::PGOOptions &profile);

void add_second_profile(llvm::ModulePassManager &manager, const llvm::PGOOptions &profile);

#endif
