// Leaves word in each module of what the plugin did, and makes an LTO link without it speak up.
//
// Notes join LLVM's own list of producers, which the linker merges into .comment. A module that is
// handed to an LTO link says so in its note, and gets a sentinel: a function that nothing calls,
// whose body is an assembler warning. The plugin, if the linker loads it, takes both back.
#include "formats/record.h"
#include "ir/module.h"
#include "ir/profile.h"
#include "settings.h"
#include "steps/steps.h"
#include "support/text.h"

#include <string.h>

static const char PRODUCERS[] = "llvm.ident";
static const char SENTINEL[] = "__pgoco_is_missing_from_the_link";
static const char WARNING[] =
    ".warning \"pgoco: this LTO link does not load the plugin, so no code is laid out; "
    "link with --config=pgoco.cfg or with -Wl,--load-pass-plugin=libpgoco.so\"";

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

// All modules define the one symbol, so a link warns once.
static void add_sentinel(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
  LLVMValueRef sentinel = LLVMAddFunction(module, SENTINEL, type);
  LLVMSetLinkage(sentinel, LLVMWeakAnyLinkage);
  LLVMSetVisibility(sentinel, LLVMHiddenVisibility);
  LLVMValueRef warning = LLVMGetInlineAsm(type, WARNING, strlen(WARNING), "", 0, true, false,
                                          LLVMInlineAsmDialectATT, false);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, sentinel, ""));
  LLVMBuildCall2(builder, type, warning, NULL, 0, "");
  LLVMBuildRetVoid(builder);
  LLVMDisposeBuilder(builder);
  shim_keep_through_lto(sentinel);
}

// Without a profile there is nothing to miss, and the code must stay as it is.
uint32_t note_handover(Job *job, Unit *unit) {
  LLVMModuleRef module = unit->module;
  if (!unit->options.enable || target_of_module(module) == ON_OTHERS ||
      LLVMGetNamedFunction(module, SENTINEL))
    return 0;
  add_note(module, note_string(job, module, MODULE_AWAITS_LINK, ""));
  if (has_profile(module))
    add_sentinel(module);
  return 1;
}

// LLVM-C cannot take a function off the list of those to keep, but a declaration gets no code.
static void drop_sentinel(LLVMModuleRef module) {
  LLVMValueRef sentinel = LLVMGetNamedFunction(module, SENTINEL);
  if (!sentinel)
    return;
  while (LLVMGetFirstBasicBlock(sentinel))
    LLVMDeleteBasicBlock(LLVMGetFirstBasicBlock(sentinel));
  LLVMGlobalClearMetadata(sentinel);
  LLVMSetLinkage(sentinel, LLVMExternalLinkage);
  LLVMSetVisibility(sentinel, LLVMDefaultVisibility);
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
  return has_profile(module) ? MODULE_PROFILED : MODULE_UNPROFILED;
}

uint32_t note_codegen(Job *job, Unit *unit) {
  LLVMModuleRef module = unit->module;
  if (!shim_target_facts(module).is_elf)
    return 0;
  drop_sentinel(module);
  drop_handover_notes(job, module);
  SettingsList list = module_settings(job, module, unit->settings);
  FOR_EACH (settings, list)
    if (options_parse(job, FOR_BUILD, *settings).enable)
      add_note(module, note_string(job, module, state_of(module), *settings));
  return 1;
}
