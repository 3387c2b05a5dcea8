// Tells the functions that a profile lacks from those that were never compiled with it.
//
// Full LTO merges both kinds into one module, where neither has a count. With Rust, most of that
// module is the standard library, which comes as bitcode.
#ifndef PGOCO_PLUGIN_STEPS_LINK_OWN_FUNCTIONS_H
#define PGOCO_PLUGIN_STEPS_LINK_OWN_FUNCTIONS_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// Whether it has no count, and LTO brought it in from code that was compiled without the plugin.
bool is_foreign(LLVMValueRef function);

#endif
