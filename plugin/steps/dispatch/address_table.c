// In position-independent code a jump table holds offsets, and each dispatch must widen one and add
// it to the table's address. A table of addresses, which the loader fills in once, spares both:
//
//     movslq (%rcx,%rax,4), %rax
//     addq   %rcx, %rax              =>    jmpq *(%rcx,%rax,8)
//     jmpq   *%rax
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/ledger.h"
#include "plugin/link_flags.h"
#include "plugin/steps/steps.h"
#include "support/text.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static bool has_feature(LLVMValueRef function, const char *name) {
  const char *features = string_attribute(function, "target-features");
  return features && strstr(features, name);
}

// LLVM has already rewritten the computed gotos that hardening forbids, and would miss a new one.
// Under -fcf-protection each handler would become a valid target of every indirect call.
static bool is_hardened(LLVMValueRef function) {
  const char *no_tables = string_attribute(function, "no-jump-tables");
  return has_attribute(function, "speculative_load_hardening") ||
         (no_tables && strcmp(no_tables, "true") == 0) || has_feature(function, "+retpoline") ||
         has_feature(function, "+lvi-") ||
         has_module_flag(LLVMGetGlobalParent(function), "cf-protection-branch");
}

// Null if there is none.
static const char *objection(Job *job, const HotFunction *hot) {
  if (is_hardened(hot->ir.function))
    return "its indirect jumps are hardened";
  if (has_string_attribute(hot->ir.function, "no-builtins"))
    return "it is freestanding, and may run before its program is relocated";
  if (!hot->options->relro && !link_flags(job).has_relro)
    return "the link may leave the table writable; use LTO and -z relro, or -pgoco-relro=true";
  return NULL;
}

// In a section that it shared with other data, it would keep a dead function alive.
static LLVMValueRef add_table(LLVMValueRef function, const char *section, LLVMValueRef *addresses,
                              uint32_t count) {
  LLVMValueRef entries = LLVMConstArray2(LLVMTypeOf(function), addresses, count);
  LLVMValueRef table =
      LLVMAddGlobal(LLVMGetGlobalParent(function), LLVMTypeOf(entries), "pgoco.dispatch");
  LLVMSetInitializer(table, entries);
  LLVMSetGlobalConstant(table, true);
  LLVMSetLinkage(table, LLVMPrivateLinkage);
  LLVMSetComdat(table, LLVMGetComdat(function));
  LLVMSetSection(table, section);
  return table;
}

static LLVMValueRef build_jump(LLVMValueRef choice, LLVMValueRef table, uint32_t target_count) {
  LLVMContextRef context = context_of(choice);
  LLVMTypeRef pointer = LLVMTypeOf(table);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderBefore(builder, choice);
  LLVMValueRef index = LLVMBuildZExtOrBitCast(builder, LLVMGetOperand(choice, 0),
                                              LLVMInt64TypeInContext(context), "");
  LLVMValueRef entry = LLVMBuildInBoundsGEP2(builder, pointer, table, &index, 1, "");
  LLVMValueRef jump =
      LLVMBuildIndirectBr(builder, LLVMBuildLoad2(builder, pointer, entry, ""), target_count);
  LLVMDisposeBuilder(builder);
  return jump;
}

// The cases are 0, 1, 2, ..., and the default is unreachable.
static bool needs_no_range_check(LLVMValueRef choice) {
  uint32_t count = LLVMGetNumSuccessors(choice) - 1;
  if (!LLVMIsAUnreachableInst(LLVMGetFirstInstruction(LLVMGetSwitchDefaultDest(choice))) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(choice, 0))) > 64)
    return false;
  for (uint32_t i = 1; i <= count; i++)
    if (LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(choice, i)) >= count)
      return false;
  return true;
}

// Handlers that were functions keep their state in memory. In other interpreters, a register for
// the table's address costs more than it saves.
static bool has_registers_to_spare(LLVMValueRef function) {
  return ledger_read(function, step_name(STEP_INLINE_HANDLERS), 0) > 0;
}

static void replace_switch(Job *job, LLVMValueRef function, LLVMValueRef choice) {
  uint32_t count = LLVMGetNumSuccessors(choice) - 1;
  const double *case_weights = branch_weights(job, choice);
  LIST(LLVMBasicBlockRef) targets = {0};
  Map target_index = {0};
  double *weights = NEW(job, double, count);
  for (uint32_t i = 1; i <= count; i++) {
    uint32_t index =
        map_intern(job, &target_index, (uintptr_t)LLVMGetSuccessor(choice, i), targets.count);
    if (index == targets.count)
      PUSH(job, targets, LLVMGetSuccessor(choice, i));
    weights[index] += case_weights[i];
  }
  LLVMValueRef profile = branch_weights_node(job, context_of(choice), weights, targets.count);
  LLVMValueRef *addresses = NEW(job, LLVMValueRef, count);
  const char *section = formatted(job, ".data.rel.ro.%s.dispatch", symbol_name(job, function));

  // No block can be put on the edge of a computed goto later, so each edge gets one now.
  FOR_EACH (target, targets)
    *target = shim_split_edge(LLVMGetInstructionParent(choice), *target);
  for (uint32_t i = 1; i <= count; i++)
    addresses[LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(choice, i))] =
        LLVMBlockAddress(function, LLVMGetSuccessor(choice, i));
  LLVMValueRef table = add_table(function, section, addresses, count);
  LLVMValueRef jump =
      build_jump(choice, has_registers_to_spare(function) ? pin_address(function, table) : table,
                 targets.count);
  FOR_EACH (target, targets)
    LLVMAddDestination(jump, *target);
  set_profile(jump, profile);
  LLVMInstructionEraseFromParent(choice);
}

// A table costs relocations, so only the hottest dispatch gets one.
uint32_t jump_through_addresses(Job *job, HotFunction *hot) {
  LLVMValueRef function = hot->ir.function;
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  if (!hot->dispatches.count || !has_module_flag(module, "PIC Level") ||
      !shim_target_facts(module).is_linux)
    return 0;
  LLVMValueRef choice = LLVMGetBasicBlockTerminator(hot->ir.blocks[hot->dispatches.items[0]]);
  if (!LLVMIsASwitchInst(choice) || !needs_no_range_check(choice) || !branch_weights(job, choice))
    return 0;
  const char *reason = objection(job, hot);
  if (reason) {
    remark_left_out(STEP_ADDRESS_TABLE, function, reason);
    return 0;
  }
  replace_switch(job, function, choice);
  return 1;
}
