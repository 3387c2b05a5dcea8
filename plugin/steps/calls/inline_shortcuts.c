// Inlines the shortcuts of a function that is too large to inline, or recursive.
//
//     v = eval(n);      =>      if (n->kind == VARIABLE) v = slots[n->slot];
//                               else v = eval(n);
//
// The call stays as it was, and makes the failed tests again. So the function needs no second
// entry, and backtraces do not change.
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/calls/detour.h"
#include "plugin/steps/calls/inlining.h"
#include "plugin/steps/calls/shortcuts.h"
#include "plugin/steps/steps.h"

#include <string.h>

// A copy must save this many instructions for each of its own, as often as a hot block runs.
static const double GAIN_PER_INSTRUCTION = 0.25;
static const double MIN_GAIN = 1;

// ---- One copy ----

// All that a copy needs is allocated before it begins, so that it cannot fail half way.
typedef struct Copier {
  const Shortcuts *shortcuts;
  Map value_index;           // of the arguments, and of the instructions in the tree's blocks
  LLVMValueRef *values;      // what stands for each on the present path
  LLVMValueRef *weights;     // for each node's branch
  LLVMBasicBlockRef *blocks; // for each node
} Copier;

static uint32_t child_for(const Shortcuts *shortcuts, uint32_t node, LLVMBasicBlockRef target) {
  for (uint32_t child = node + 1; child < shortcuts->nodes.count; child++)
    if (shortcuts->nodes.items[child].parent == node &&
        shortcuts->ir.blocks[shortcuts->nodes.items[child].block] == target)
      return child;
  return NONE;
}

static LLVMValueRef branch_of(const Shortcuts *shortcuts, uint32_t node) {
  return LLVMGetBasicBlockTerminator(shortcuts->ir.blocks[shortcuts->nodes.items[node].block]);
}

// A switch keeps only the cases that stay in the tree. The others join its default.
static LLVMValueRef weights_for(Job *job, const Shortcuts *shortcuts, uint32_t node) {
  LLVMValueRef branch = branch_of(shortcuts, node);
  const double *weights = branch_weights(job, branch);
  if (!weights || LLVMGetNumSuccessors(branch) < 2)
    return NULL;
  LIST(double) kept = {0};
  for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
    if (i == 0 || LLVMIsABranchInst(branch) ||
        child_for(shortcuts, node, LLVMGetSuccessor(branch, i)) != NONE)
      PUSH(job, kept, weights[i]);
    else
      kept.items[0] += weights[i];
  return branch_weights_node(job, context_of(branch), kept.items, kept.count);
}

static Copier copier_new(Job *job, const Shortcuts *shortcuts) {
  uint32_t count = shortcuts->nodes.count;
  Copier copier = {shortcuts, .weights = NEW(job, LLVMValueRef, count),
                   .blocks = NEW(job, LLVMBasicBlockRef, count)};
  Map *index = &copier.value_index;
  for (unsigned i = 0; i < LLVMCountParams(shortcuts->ir.function); i++)
    map_intern(job, index, (uintptr_t)LLVMGetParam(shortcuts->ir.function, i), index->count);
  for (uint32_t node = 0; node < count; node++) {
    copier.weights[node] = weights_for(job, shortcuts, node);
    FOR_INSTRUCTIONS (instruction, shortcuts->ir.blocks[shortcuts->nodes.items[node].block])
      map_intern(job, index, (uintptr_t)instruction, index->count);
  }
  copier.values = NEW(job, LLVMValueRef, index->count);
  return copier;
}

static LLVMValueRef *slot_of(const Copier *copier, LLVMValueRef value) {
  return &copier->values[map_get(&copier->value_index, (uintptr_t)value)];
}

static LLVMValueRef stand_in(const Copier *copier, LLVMValueRef value) {
  return LLVMIsAArgument(value) || LLVMIsAInstruction(value) ? *slot_of(copier, value) : value;
}

// Scopes of noalias hold for one run of the function, and a copy is no part of any.
static LLVMValueRef copy_instruction(const Copier *copier, LLVMBuilderRef builder,
                                     LLVMValueRef instruction) {
  static const char *const DROPPED[] = {"alias.scope", "noalias", "llvm.access.group", "DIAssignID",
                                        "dbg"};
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  for (int i = 0; i < LLVMGetNumOperands(copy); i++)
    LLVMSetOperand(copy, i, stand_in(copier, LLVMGetOperand(copy, i)));
  for (uint32_t i = 0; i < COUNT_OF(DROPPED); i++)
    LLVMSetMetadata(
        copy, LLVMGetMDKindIDInContext(context_of(copy), DROPPED[i], strlen(DROPPED[i])), NULL);
  LLVMInsertIntoBuilder(builder, copy);
  return copy;
}

static void copy_body(const Copier *copier, LLVMBuilderRef builder, uint32_t index) {
  const Shortcuts *shortcuts = copier->shortcuts;
  ShortcutNode node = shortcuts->nodes.items[index];
  FOR_INSTRUCTIONS (each, shortcuts->ir.blocks[node.block])
    if (LLVMIsAPHINode(each)) {
      LLVMBasicBlockRef from = shortcuts->ir.blocks[shortcuts->nodes.items[node.parent].block];
      *slot_of(copier, each) = stand_in(copier, incoming_from(each, from, 0));
    } else if (!LLVMIsATerminatorInst(each) && !LLVMIsAAllocaInst(each) && !is_only_a_hint(each)) {
      *slot_of(copier, each) = copy_instruction(copier, builder, each);
    }
}

static LLVMBasicBlockRef target_of(const Copier *copier, uint32_t node, unsigned successor,
                                   LLVMBasicBlockRef otherwise) {
  uint32_t child = child_for(copier->shortcuts, node,
                             LLVMGetSuccessor(branch_of(copier->shortcuts, node), successor));
  return child == NONE ? otherwise : copier->blocks[child];
}

static LLVMValueRef copy_branch(const Copier *copier, LLVMBuilderRef builder, uint32_t node,
                                LLVMBasicBlockRef otherwise) {
  LLVMValueRef branch = branch_of(copier->shortcuts, node);
  if (LLVMIsABranchInst(branch) && !LLVMIsConditional(branch))
    return LLVMBuildBr(builder, target_of(copier, node, 0, otherwise));
  if (LLVMIsABranchInst(branch))
    return LLVMBuildCondBr(builder, stand_in(copier, LLVMGetCondition(branch)),
                           target_of(copier, node, 0, otherwise),
                           target_of(copier, node, 1, otherwise));
  LLVMValueRef choice =
      LLVMBuildSwitch(builder, stand_in(copier, LLVMGetOperand(branch, 0)), otherwise, 0);
  for (unsigned i = 1; i < LLVMGetNumSuccessors(branch); i++)
    if (target_of(copier, node, i, otherwise) != otherwise)
      LLVMAddCase(choice, LLVMGetSwitchCaseValue(branch, i), target_of(copier, node, i, otherwise));
  return choice;
}

static void copy_shortcuts(const Copier *copier, LLVMValueRef call) {
  const Shortcuts *shortcuts = copier->shortcuts;
  LLVMContextRef context = context_of(call);
  shim_merge_attributes(function_of(call), shortcuts->ir.function);
  Detour detour = open_detour(call);
  LLVMBasicBlockRef otherwise = LLVMGetInstructionParent(call);
  for (uint32_t node = 0; node < shortcuts->nodes.count; node++)
    copier->blocks[node] =
        node ? LLVMInsertBasicBlockInContext(context, otherwise, "") : detour.head;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    copier->values[i] = LLVMGetOperand(call, i);

  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  take_location(builder, call);
  for (uint32_t node = 0; node < shortcuts->nodes.count; node++) {
    LLVMPositionBuilderAtEnd(builder, copier->blocks[node]);
    copy_body(copier, builder, node);
    LLVMValueRef last = branch_of(shortcuts, node);
    if (!LLVMIsAReturnInst(last)) {
      set_profile(copy_branch(copier, builder, node, otherwise), copier->weights[node]);
      continue;
    }
    LLVMBuildBr(builder, detour.join);
    if (detour.result)
      LLVMAddIncoming(detour.result, &(LLVMValueRef){stand_in(copier, LLVMGetOperand(last, 0))},
                      &copier->blocks[node], 1);
  }
  LLVMDisposeBuilder(builder);
}

// ---- Where copies pay ----

typedef LIST(LLVMValueRef) Calls;

// A function that its user keeps out of others may still take shortcuts to itself. A tail call must
// stay one, as deep recursion may rely on it.
static bool may_copy_to(LLVMValueRef call, LLVMValueRef callee) {
  return LLVMIsACallInst(call) && LLVMGetCalledValue(call) == callee &&
         LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(callee) &&
         !(LLVMIsTailCall(call) && is_followed_by_return(call)) &&
         LLVMGetNumOperandBundles(call) == 0 && !has_attribute(call, "noinline") &&
         (function_of(call) == callee || !has_attribute(callee, "noinline")) &&
         may_take_code_from(function_of(call), callee);
}

static Calls calls_to(Job *job, LLVMValueRef callee) {
  Calls calls = {0};
  Map seen = {0};
  FOR_USES (use, callee)
    if (may_copy_to(LLVMGetUser(use), callee) &&
        map_intern(job, &seen, (uintptr_t)LLVMGetUser(use), calls.count) == calls.count)
      PUSH(job, calls, LLVMGetUser(use));
  return calls;
}

typedef struct Inliner {
  const Unit *unit;
  Map call_index;      // for the hot calls of the callers that have been looked at
  LIST(double) counts; // likewise
  Map caller_index;
  LIST(uint32_t) copies; // for each of those callers
  uint32_t total;
} Inliner;

// A caller's calls are all counted before it first changes.
static double count_of(Job *job, Inliner *inliner, LLVMValueRef call) {
  LLVMValueRef caller = function_of(call);
  if (map_intern(job, &inliner->caller_index, (uintptr_t)caller, inliner->copies.count) ==
      inliner->copies.count) {
    PUSH(job, inliner->copies, 0);
    if (step_takes(job, inliner->unit, STEP_SHORTCUTS, caller)) {
      IrFunction ir = ir_function_read(job, caller);
      Graph flow = ir_function_flow(job, &ir);
      for (uint32_t block = 0; block < flow.node_count; block++)
        FOR_INSTRUCTIONS (each, ir.blocks[block])
          if (LLVMIsACallInst(each) && flow.count[block] >= 1) {
            map_intern(job, &inliner->call_index, (uintptr_t)each, inliner->counts.count);
            PUSH(job, inliner->counts, flow.count[block]);
          }
    }
  }
  uint32_t index = map_get(&inliner->call_index, (uintptr_t)call);
  return index == NONE ? 0 : inliner->counts.items[index];
}

static void inline_callee(Job *job, Inliner *inliner, LLVMValueRef callee, double hot_count) {
  Calls calls = calls_to(job, callee);
  if (!calls.count || !step_takes(job, inliner->unit, STEP_SHORTCUTS, callee))
    return;
  Shortcuts shortcuts = find_shortcuts(job, callee);
  if (shortcuts.gain < MIN_GAIN)
    return;
  Copier copier = copier_new(job, &shortcuts);
  double least = hot_count * GAIN_PER_INSTRUCTION * shortcuts.size / shortcuts.gain;
  double served = 0;
  FOR_EACH (call, calls) {
    double count = count_of(job, inliner, *call);
    if (count < MAX(least, hot_count))
      continue;
    copy_shortcuts(&copier, *call);
    inliner->copies.items[map_get(&inliner->caller_index, (uintptr_t)function_of(*call))]++;
    inliner->total++;
    served += count;
  }
  if (served > 0)
    discount_shortcuts(job, &shortcuts, served);
}

static void inline_all(Job *job, void *context) {
  Inliner *inliner = context;
  LLVMModuleRef module = inliner->unit->module;
  double hot_count = MAX(profile_scale(job, module).hot_count, 1);
  FOR_FUNCTIONS (callee, module)
    if (entry_count(callee) >= hot_count)
      inline_callee(job, inliner, callee, hot_count);
  FOR_FUNCTIONS (caller, module) {
    uint32_t index = map_get(&inliner->caller_index, (uintptr_t)caller);
    report_step(STEP_SHORTCUTS, caller, index == NONE ? 0 : inliner->copies.items[index]);
  }
}

// A function past a limit only ends the step early.
uint32_t inline_shortcuts(Job *job, Unit *unit) {
  Inliner inliner = {unit, .counts = LIST_WITH_ROOM(job, double, 1),
                     .copies = LIST_WITH_ROOM(job, uint32_t, 1)};
  job_run(inline_all, &inliner, NULL);
  return inliner.total;
}
