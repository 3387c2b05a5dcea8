// Where LLVM enters the plugin. The shim registers a pass for each row of hooks.def.
//
// `settings` holds options as "name=value;name=value". A hook returns whether it changed anything.
#ifndef PGOCO_PLUGIN_HOOKS_H
#define PGOCO_PLUGIN_HOOKS_H

#include "plugin/shim/machine_code.h"
#include "plugin/shim/shim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum Hook {
#define HOOK(id, ...) id,
#include "plugin/hooks.def"
  HOOK_COUNT
} Hook;

// ---- Where the hooks go ----

typedef enum HookLevel { IN_PIPELINE, ON_CODEGEN_MODULE, ON_CODEGEN_IR, ON_MACHINE_CODE } HookLevel;

typedef struct HookPlace {
  const char *name; // "pgoco: ...", as -time-passes shows it
  HookLevel level;
  bool (*is_due)(PipelinePoint point); // in the optimiser's pipeline
  const char *after;                   // in the code generator: the name of one of LLVM's passes
  bool moves_blocks;                   // of machine code, which outdates LLVM's analyses
  bool adds_blocks;                    // to a few functions, whose analyses are then made anew
  bool is_required;                    // even -opt-bisect-limit must not skip it
} HookPlace;

const HookPlace *hook_place(Hook hook);

// Whether the plugin places the passes for a context-sensitive profile, and where.
bool takes_second_profile(PipelinePoint point, const char *settings);
bool prepares_second_count(PipelinePoint point);
bool places_second_profile(PipelinePoint point);

// ---- Calling them ----

// What a hook on a module cannot read from it.
typedef struct Surroundings {
  const char *profile_path; // known beside LLVM's passes for profiles
  bool has_own_assembler;   // known once code generation has begun
} Surroundings;

bool hook_module(Hook hook, LLVMModuleRef module, const char *settings, Surroundings surroundings);
bool hook_function(Hook hook, LLVMValueRef function, const char *settings);
bool hook_machine(Hook hook, ShimMachine *machine, const char *settings);

// ---- Options and named passes ----

// The -mllvm -pgoco-NAME options, by index. Past the last one, `name` is null.
typedef struct BuildOption {
  const char *name;
  const char *help;
  bool needs_value;
} BuildOption;

BuildOption build_option(uint32_t index);

// A pass that `opt -passes=` knows by name.
typedef struct NamedPass NamedPass;

// Null if there is no such pass, or if it cannot stand in a function pipeline and must.
const NamedPass *named_pass(const char *name, bool in_function_pipeline);

// `only` is the one function to work on, or null for all.
bool run_named_pass(const NamedPass *pass, LLVMModuleRef module, LLVMValueRef only,
                    const char *settings);

#ifdef __cplusplus
}
#endif

#endif
