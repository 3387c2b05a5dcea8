// What the plugin needs and LLVM offers no proper way to get. Check each on a new LLVM.
#ifndef PGOCO_PLUGIN_SHIM_WORKAROUNDS_H
#define PGOCO_PLUGIN_SHIM_WORKAROUNDS_H

#include "plugin/shim/llvm_versions.h"

#include <llvm/Support/PGOOptions.h>

#include <optional>

// Which profiles the pipeline counts or reads. A change holds for pipelines that are built later.
std::optional<llvm::PGOOptions> &pgo_options(llvm::PassBuilder &builder);

// Whether the user gave one of LLVM's own options.
bool was_given(llvm::StringRef option);

// The value of one that is a flag.
bool is_turned_on(llvm::StringRef flag);

// An answer of the entry point that any LLVM rejects without a crash.
llvm::PassPluginLibraryInfo refusal_for_any_llvm();

#endif
