// A profile names only a call's three most frequent targets. The others are taken to be the
// functions of the same type whose addresses lie in the same table, or are taken in the same
// function. A wrong guess costs only space.
#include "plugin/steps/calls/handlers.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/shim/shim.h"
#include "plugin/steps/calls/inlining.h"
#include "support/map.h"
#include "support/ranking.h"
#include "support/text.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Target.h>
#include <string.h>

// Every other call pays one more jump, and every other target a failed test.
static const double MAX_CALLS_FROM_ELSEWHERE = 0.25;
static const double MIN_SHARE_OF_CALLS = 0.7;

// In instructions. A function has about 100, so the inlined copies add 2% to a large program.
enum { MIN_BUDGET = 2000, BUDGET_PER_FUNCTION = 2, MAX_BUDGET = 20000 };

enum {
  MAX_LOCAL_BYTES = 256, // which the loop's frame would grow by
  MAX_NESTING = 8,       // of the constants in a table
  SLOT_ALIGNMENT = 8,
};

typedef LIST(LLVMValueRef) Values;

// The variables and functions that hold `value`, other than to call it. Null stands for a use that
// needs the symbol itself, such as an alias, inline assembly or the attribute `used`.
static void add_holders(Job *job, LLVMValueRef value, unsigned depth, Values *holders) {
  FOR_USES (use, value) {
    LLVMValueRef user = LLVMGetUser(use);
    LLVMValueRef callee = is_call(user) ? LLVMGetCalledValue(user) : NULL;
    if (callee && LLVMIsAInlineAsm(callee))
      PUSH(job, *holders, NULL);
    else if (LLVMIsAInstruction(user) && !LLVMIsACallBrInst(user)) {
      if (callee != value)
        PUSH(job, *holders, function_of(user));
    } else if (LLVMIsAGlobalVariable(user))
      PUSH(job, *holders, strncmp(value_name(job, user), "llvm.", 5) == 0 ? NULL : user);
    else if (depth < MAX_NESTING && (LLVMIsAConstantArray(user) || LLVMIsAConstantStruct(user) ||
                                     LLVMIsAConstantVector(user) || LLVMIsAConstantExpr(user)))
      add_holders(job, user, depth + 1, holders);
    else
      PUSH(job, *holders, NULL);
  }
}

static Values holders_of(Job *job, LLVMValueRef function) {
  Values holders = {0};
  add_holders(job, function, 0, &holders);
  return holders;
}

static bool fits(LLVMValueRef function, LLVMValueRef call) {
  return LLVMGlobalGetValueType(function) == LLVMGetCalledFunctionType(call) &&
         LLVMGetFunctionCallConv(function) == LLVMGetInstructionCallConv(call) &&
         !LLVMIsDeclaration(function) && entry_count(function) > 0;
}

static Map holders_of_known_targets(Job *job, LLVMValueRef call) {
  Map known = {0};
  CallTargets targets = indirect_targets(job, call);
  FOR_FUNCTIONS (function, LLVMGetGlobalParent(function_of(call))) {
    uint64_t key = fits(function, call) ? shim_profile_key(function) : 0;
    FOR_EACH (target, targets) {
      Values holders = key == target->profile_key ? holders_of(job, function) : (Values){0};
      FOR_EACH (holder, holders)
        map_intern(job, &known, (uintptr_t)*holder, 0);
    }
  }
  return known;
}

// What a shared library exports may take its address from the program, even if not its code.
static bool has_final_address(LLVMValueRef function) {
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  bool is_in_program =
      !has_module_flag(module, "PIC Level") || has_module_flag(module, "PIE Level");
  return is_local(function) ||
         (LLVMGetLinkage(function) == LLVMExternalLinkage && shim_binds_locally(function) &&
          (is_in_program || LLVMGetVisibility(function) == LLVMHiddenVisibility));
}

// Nothing may depend on where its code lies, or read what lies before it.
static bool can_change_address(LLVMValueRef function) {
  const char *section = LLVMGetSection(function);
  return has_final_address(function) && !LLVMGetComdat(function) && !(section && *section) &&
         LLVMGetAlignment(function) <= SLOT_ALIGNMENT && !LLVMHasPrefixData(function) &&
         !LLVMHasPrologueData(function) && !attachment(function, "type") &&
         !attachment(function, "kcfi_type") && !attachment(function, "func_sanitize") &&
         !has_string_attribute(function, "patchable-function-entry");
}

static bool is_sibling(Job *job, LLVMValueRef function, const Map *known_holders) {
  Values holders = holders_of(job, function);
  bool shares_holder = false;
  FOR_EACH (holder, holders) {
    if (!*holder)
      return false;
    shares_holder |= map_get(known_holders, (uintptr_t)*holder) != NONE;
  }
  return shares_holder;
}

// In instructions; 0 if it would make the loop's frame large.
static uint32_t size_to_inline(LLVMValueRef function) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
  uint32_t size = 0;
  uint64_t local_bytes = 0;
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (instruction, block) {
      size++;
      if (!LLVMIsAAllocaInst(instruction))
        continue;
      LLVMValueRef items = LLVMGetOperand(instruction, 0);
      if (block != LLVMGetEntryBasicBlock(function) || !LLVMIsAConstantInt(items) ||
          LLVMConstIntGetZExtValue(items) != 1)
        return 0;
      local_bytes += LLVMABISizeOfType(layout, LLVMGetAllocatedType(instruction));
    }
  return local_bytes <= MAX_LOCAL_BYTES ? size : 0;
}

static bool may_inline(Job *job, const Unit *unit, LLVMValueRef handler, LLVMValueRef loop) {
  return handler != loop && !has_attribute(handler, "noinline") &&
         step_takes(job, unit, STEP_INLINE_HANDLERS, handler) &&
         may_take_code_from(loop, handler) && shim_is_inline_viable(handler);
}

Handlers find_handlers(Job *job, const Unit *unit, LLVMValueRef call, double count) {
  LLVMValueRef loop = function_of(call);
  LLVMModuleRef module = LLVMGetGlobalParent(loop);
  Map known_holders = holders_of_known_targets(job, call);
  Values candidates = LIST_WITH_ROOM(job, LLVMValueRef, MIN_HANDLERS);
  Ranking ranking = {0};
  FOR_FUNCTIONS (function, module)
    if (known_holders.count && fits(function, call) && can_change_address(function) &&
        is_sibling(job, function, &known_holders) && may_inline(job, unit, function, loop) &&
        size_to_inline(function)) {
      PUSH(job, ranking, {entry_count(function) / size_to_inline(function), candidates.count});
      PUSH(job, candidates, function);
    }
  ranking_sort(&ranking);

  double budget = BUDGET_PER_FUNCTION * profile_scale(job, module).function_count;
  budget = MIN(MAX(budget, MIN_BUDGET), MAX_BUDGET);
  Handlers handlers = {0};
  double calls = 0;
  FOR_EACH (ranked, ranking) {
    LLVMValueRef function = candidates.items[ranked->index];
    if (size_to_inline(function) > budget)
      continue;
    budget -= size_to_inline(function);
    calls += entry_count(function);
    PUSH(job, handlers, {function, entry_count(function)});
  }
  bool pays = handlers.count >= MIN_HANDLERS && calls >= MIN_SHARE_OF_CALLS * count &&
              calls <= (1 + MAX_CALLS_FROM_ELSEWHERE) * count;
  return pays ? handlers : (Handlers){0};
}

// Nothing but the slots may be in it, not even a landing mark. Its unwind entry says "no frame".
static LLVMValueRef add_bare_function(LLVMModuleRef module, const char *name, unsigned alignment) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMValueRef function = LLVMAddFunction(
      module, name, LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  LLVMSetAlignment(function, alignment);
  static const char *const ATTRIBUTES[] = {"naked",
                                           "noinline",
                                           "nocf_check",
                                           "noprofile",
                                           "nosanitize_coverage",
                                           "disable_sanitizer_instrumentation"};
  for (uint32_t i = 0; i < COUNT_OF(ATTRIBUTES); i++)
    add_attribute(function, ATTRIBUTES[i]);
  return function;
}

Slots give_slots(Job *job, Handlers handlers, const char *name) {
  LLVMModuleRef module = LLVMGetGlobalParent(handlers.items[0].function);
  LLVMContextRef context = LLVMGetModuleContext(module);
  bool has_marks = has_module_flag(module, "cf-protection-branch");
  unsigned shift = has_marks ? 4 : 3;
  Text code = {0};
  Text constraints = {0};
  LLVMValueRef *functions = NEW(job, LLVMValueRef, handlers.count);
  LLVMTypeRef *types = NEW(job, LLVMTypeRef, handlers.count);
  for (uint32_t i = 0; i < handlers.count; i++) {
    text_add(job, &code, "%sjmp ${%u:c}\n.p2align %u, 0xcc\n", has_marks ? "endbr64\n" : "", i,
             shift);
    text_add(job, &constraints, i ? ",s" : "s");
    functions[i] = handlers.items[i].function;
    types[i] = LLVMTypeOf(functions[i]);
  }

  Slots slots = {add_bare_function(module, name, 1U << shift), shift};
  for (uint32_t i = 0; i < handlers.count; i++) {
    LLVMValueRef offset = LLVMConstInt(LLVMInt64TypeInContext(context), i << shift, false);
    LLVMValueRef slot = LLVMConstGEP2(LLVMInt8TypeInContext(context), slots.first, &offset, 1);
    shim_replace_address(functions[i], slot);
    if (!is_local(functions[i]))
      shim_hand_over_symbol(functions[i], slot, ".code");
  }
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), types, handlers.count, false);
  const char *jumps = text_string(&code);
  const char *operands = text_string(&constraints);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, slots.first, ""));
  LLVMBuildCall2(builder, type,
                 LLVMGetInlineAsm(type, jumps, strlen(jumps), operands, strlen(operands), true,
                                  false, LLVMInlineAsmDialectATT, false),
                 functions, handlers.count, "");
  LLVMBuildUnreachable(builder);
  LLVMDisposeBuilder(builder);
  return slots;
}
