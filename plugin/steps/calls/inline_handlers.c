// Turns a loop around a hot indirect call into a switch interpreter, with the handlers inlined.
//
//     while (op)                          while (op)
//       op = op->handler(op);     =>        switch (slot of op->handler) {
//                                           case 0:  /* add, inlined */  break;
//                                           case 1:  /* jump, inlined */ break;
//                                           default: op = op->handler(op);
//                                           }
//
// The handlers then share the loop's frame and registers, and the steps for a dispatch give each
// its own jump to the next. To find a handler's case from its address, each is given a new address,
// in a row of jumps (handlers.c). Every use takes that one, so addresses compare as before. Any
// other function, as from a shared library, is called as it was.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/calls/detour.h"
#include "plugin/steps/calls/handlers.h"
#include "plugin/steps/steps.h"
#include "support/text.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const double MIN_CALLS_PER_ENTRY = 4;

// Where a handler returns a constant, this takes it past the loop's test of the result.
static const char TIDY_UP[] = "early-cse<memssa>,jump-threading,instsimplify";

static bool is_plain_indirect_call(LLVMValueRef call) {
  return LLVMIsACallInst(call) && has_metadata(call, "prof") &&
         !LLVMIsAConstant(LLVMGetCalledValue(call)) &&
         !LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
         LLVMGetTailCallKind(call) != LLVMTailCallKindMustTail &&
         LLVMGetNumOperandBundles(call) == 0 && !has_attribute(call, "noinline") &&
         !has_attribute(call, "nocf_check") &&
         !LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call));
}

// The profile gives a call its own count, so most functions need no flow.
static double profiled_count(Job *job, LLVMValueRef call) {
  CallTargets targets = indirect_targets(job, call);
  return targets.count ? targets.items[0].count / targets.items[0].share : 0;
}

static LLVMValueRef hottest_indirect_call(Job *job, LLVMValueRef function) {
  double least = MAX(profile_scale(job, LLVMGetGlobalParent(function)).hot_count,
                     MIN_CALLS_PER_ENTRY * entry_count(function));
  LLVMValueRef hottest = NULL;
  FOR_BLOCKS (block, function)
    FOR_INSTRUCTIONS (call, block)
      if (is_plain_indirect_call(call) && profiled_count(job, call) > least) {
        hottest = call;
        least = profiled_count(job, call);
      }
  return hottest;
}

typedef struct Weights {
  LLVMValueRef range_check, choice;
} Weights;

static Weights weigh(Job *job, LLVMContextRef context, Handlers handlers, double count) {
  double *cases = NEW(job, double, handlers.count + 1);
  double known = 0;
  for (uint32_t i = 0; i < handlers.count; i++)
    known += cases[i + 1] = handlers.items[i].count;
  double sides[] = {known, MAX(count - known, 1)};
  return (Weights){branch_weights_node(job, context, sides, COUNT_OF(sides)),
                   branch_weights_node(job, context, cases, handlers.count + 1)};
}

static void set_callee(LLVMValueRef call, LLVMValueRef callee) {
  LLVMSetOperand(call, LLVMGetNumArgOperands(call), callee);
}

// Ends `head` in a switch with no cases yet, which an address outside the slots passes by.
static LLVMValueRef build_choice(LLVMBuilderRef builder, LLVMValueRef call, Slots slots,
                                 uint32_t count, Weights weights) {
  LLVMContextRef context = context_of(call);
  LLVMTypeRef word = LLVMInt64TypeInContext(context);
  LLVMBasicBlockRef other = LLVMGetInstructionParent(call);
  LLVMBasicBlockRef known = LLVMInsertBasicBlockInContext(context, other, "");
  LLVMValueRef first = pin_address(function_of(call), slots.first);
  LLVMValueRef offset =
      LLVMBuildSub(builder, LLVMBuildPtrToInt(builder, LLVMGetCalledValue(call), word, ""),
                   LLVMBuildPtrToInt(builder, first, word, ""), "");
  LLVMValueRef is_known = LLVMBuildICmp(builder, LLVMIntULT, offset,
                                        LLVMConstInt(word, count << slots.shift, false), "");
  set_profile(LLVMBuildCondBr(builder, is_known, known, other), weights.range_check);
  // Made anew for the rare call, the address need not outlive the subtraction.
  LLVMPositionBuilderBefore(builder, call);
  set_callee(call,
             LLVMBuildGEP2(builder, LLVMInt8TypeInContext(context), slots.first, &offset, 1, ""));
  LLVMPositionBuilderAtEnd(builder, known);
  LLVMValueRef slot = LLVMBuildLShr(builder, offset, LLVMConstInt(word, slots.shift, false), "");
  LLVMSetExact(slot, true);
  return LLVMBuildSwitch(builder, slot, add_unreachable_block(function_of(call)), count);
}

// Leaves the direct calls in `calls`.
static void call_each_directly(LLVMValueRef call, Handlers handlers, Slots slots, Weights weights,
                               LLVMValueRef *calls) {
  LLVMContextRef context = context_of(call);
  Detour detour = open_detour(call);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, detour.head);
  take_location(builder, call);
  LLVMValueRef choice = build_choice(builder, call, slots, handlers.count, weights);
  for (uint32_t i = 0; i < handlers.count; i++) {
    LLVMBasicBlockRef block = LLVMInsertBasicBlockInContext(context, detour.join, "");
    LLVMAddCase(choice, LLVMConstInt(LLVMInt64TypeInContext(context), i, false), block);
    LLVMPositionBuilderAtEnd(builder, block);
    calls[i] = copy_before(call, LLVMBuildBr(builder, detour.join));
    set_callee(calls[i], handlers.items[i].function);
    set_profile(calls[i], NULL);
    if (detour.result)
      LLVMAddIncoming(detour.result, &calls[i], &block, 1);
  }
  set_profile(choice, weights.choice);
  LLVMDisposeBuilder(builder);

  // LLVM threads no jump straight to the head of a loop.
  LLVMValueRef test = LLVMGetBasicBlockTerminator(detour.join);
  for (unsigned i = 0; LLVMIsABranchInst(test) && i < LLVMGetNumSuccessors(test); i++)
    shim_split_edge(detour.join, LLVMGetSuccessor(test, i));
}

static void tidy_up(LLVMValueRef function) {
  LLVMPassBuilderOptionsRef tuning = LLVMCreatePassBuilderOptions();
  LLVMConsumeError(LLVMRunPassesOnFunction(function, TIDY_UP, NULL, tuning));
  LLVMDisposePassBuilderOptions(tuning);
}

typedef struct Attempt {
  const Unit *unit;
  LLVMValueRef loop;
  uint32_t inlined;
} Attempt;

static void inline_into(Job *job, void *context) {
  Attempt *attempt = context;
  LLVMValueRef loop = attempt->loop;
  LLVMValueRef call = hottest_indirect_call(job, loop);
  if (!call || !step_takes(job, attempt->unit, STEP_INLINE_HANDLERS, loop))
    return;
  IrFunction ir = ir_function_read(job, loop);
  Graph flow = ir_function_flow(job, &ir);
  double count = flow.count[ir_block_index(&ir, LLVMGetInstructionParent(call))];
  // If handlers leave by longjmp, the profile misses entries, and a call only seems to be in a
  // loop.
  if (count < MIN_CALLS_PER_ENTRY * flow.count[0])
    return;
  Handlers handlers = find_handlers(job, attempt->unit, call, count);
  if (!handlers.count)
    return;
  Weights weights = weigh(job, context_of(call), handlers, count);
  LLVMValueRef *calls = NEW(job, LLVMValueRef, handlers.count);
  Slots slots = give_slots(job, handlers, formatted(job, "%s.handlers", value_name(job, loop)));
  call_each_directly(call, handlers, slots, weights, calls);
  set_profile(call, NULL);
  for (uint32_t i = 0; i < handlers.count; i++) {
    shim_inline(calls[i]);
    shim_set_entry_count(handlers.items[i].function, 0);
  }
  tidy_up(loop);
  attempt->inlined = handlers.count;
}

// In a code model of the user's choice, a slot's jump may not reach.
uint32_t inline_handlers(Job *job, Unit *unit) {
  (void)job;
  if (has_module_flag(unit->module, "Code Model"))
    return 0;
  uint32_t inlined = 0;
  FOR_FUNCTIONS (function, unit->module) {
    Attempt attempt = {unit, function};
    if (entry_count(function) > 0)
      job_run(inline_into, &attempt, NULL);
    report_step(STEP_INLINE_HANDLERS, function, attempt.inlined);
    inlined += attempt.inlined;
  }
  return inlined;
}
