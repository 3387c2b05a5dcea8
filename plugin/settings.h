// Which options hold for a function, and whether it may be touched at all.
//
// Under LTO the code generator runs in the linker, which never saw the compiler's options. They
// travel as an attribute of each function, and so also become part of the ThinLTO cache key.
#ifndef PGOCO_PLUGIN_SETTINGS_H
#define PGOCO_PLUGIN_SETTINGS_H

#include "options/options.h"

#include <llvm-c/Types.h>

void store_function_settings(LLVMValueRef function, const char *settings);

// The function's stored settings, overridden by `settings`.
const char *function_settings(Job *job, LLVMValueRef function, const char *settings);
Options function_options(Job *job, LLVMValueRef function, const char *settings);

// The distinct settings of a module's functions: after full LTO there may be many.
typedef LIST(const char *) SettingsList;
SettingsList module_settings(Job *job, LLVMModuleRef module, const char *settings);

// Exempts a function, as the annotation "pgoco-skip" asks.
void mark_exempt(LLVMValueRef function);

// Why the function is to be left alone; null if it is not.
const char *exemption(Job *job, LLVMValueRef function, const Options *options);

// Fails the job, with the reason, if the function is to be left alone or has no counts.
void require_optimisable(Job *job, LLVMValueRef function, const Options *options);

void remark_left_alone(LLVMValueRef function, const PgocoError *reason);

#endif
