// A context-sensitive profile counts each function after inlining, so it fits only a build that
// inlines as the counted one did.
#ifndef PGOCO_PLUGIN_STEPS_COUNTS_SECOND_PROFILE_H
#define PGOCO_PLUGIN_STEPS_COUNTS_SECOND_PROFILE_H

#include "plugin/shim/shim.h"

// False if the second profile was counted without the plugin.
bool may_change_inlining(PipelinePoint point);

// Whether the module was compiled with a second profile, which its LTO link was not given.
bool lacks_second_profile(LLVMModuleRef module);

#endif
