// Leaves word in each module of what the plugin did.
//
// Notes join LLVM's own list of producers, which the linker merges into .comment. A module that is
// handed to an LTO link says so in its note, and the plugin takes that back if the link loads it.
#include "formats/record.h"
#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/settings.h"
#include "plugin/steps/steps.h"
#include "support/text.h"

#include <string.h>

static const char PRODUCERS[] = "llvm.ident";

static LLVMMetadataRef note_string(Job *job, LLVMModuleRef module, ModuleState state,
                                   const char *settings) {
  const char *text = note_text(job, state, settings);
  return LLVMMDStringInContext2(LLVMGetModuleContext(module), text, strlen(text));
}

static void add_note(LLVMModuleRef module, LLVMMetadataRef string) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMAddNamedMetadataOperand(
      module, PRODUCERS, LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &string, 1)));
}

uint32_t note_handover(Job *job, Unit *unit) {
  LLVMModuleRef module = unit->module;
  if (!unit->options.enable || target_of_module(module) == ON_OTHERS)
    return 0;
  add_note(module, note_string(job, module, MODULE_AWAITS_LINK, ""));
  if (has_profile(module))
    FOR_FUNCTIONS (function, module)
      if (!LLVMIsDeclaration(function))
        ledger_write(function, LEDGER_LTO, true);
  return 1;
}

static void drop_handover_notes(Job *job, LLVMModuleRef module) {
  Operands producers = named_metadata(job, module, PRODUCERS);
  FOR_EACH (producer, producers) {
    unsigned length = 0;
    const char *bytes = LLVMGetMDString(LLVMGetOperand(*producer, 0), &length);
    Note note;
    if (note_parse(job, string_copy(job, bytes, length), &note) && note.state == MODULE_AWAITS_LINK)
      LLVMReplaceMDNodeOperandWith(*producer, 0,
                                   LLVMMDStringInContext2(LLVMGetModuleContext(module), "", 0));
  }
}

static ModuleState state_of(LLVMModuleRef module) {
  if (target_of_module(module) == ON_OTHERS)
    return MODULE_UNSUPPORTED;
  if (has_profile(module))
    return MODULE_PROFILED;
  FOR_FUNCTIONS (function, module)
    if (is_estimated(function))
      return MODULE_ESTIMATED;
  return MODULE_UNPROFILED;
}

uint32_t note_codegen(Job *job, Unit *unit) {
  LLVMModuleRef module = unit->module;
  if (!shim_target_facts(module).is_elf)
    return 0;
  drop_handover_notes(job, module);
  SettingsList list = module_settings(job, module, unit->settings);
  FOR_EACH (settings, list)
    if (options_parse(job, FOR_BUILD, *settings).enable)
      add_note(module, note_string(job, module, state_of(module), *settings));
  return 1;
}
