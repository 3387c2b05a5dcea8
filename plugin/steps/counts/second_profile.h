#ifndef PGOCO_PLUGIN_STEPS_COUNTS_SECOND_PROFILE_H
#define PGOCO_PLUGIN_STEPS_COUNTS_SECOND_PROFILE_H

#include <llvm-c/Types.h>
#include <stdbool.h>

// Whether the module was compiled with a second profile, which its LTO link was not given.
bool lacks_second_profile(LLVMModuleRef module);

#endif
