// Gives each half of a compound condition a branch with its own counts.
//
//     br (a && b), T, F      =>      br a, more, F
//                              more: br b, T, F
//
// LLVM splits these too, but guesses that each half decides as often as the other. A test that
// never fails then lies out of line, or one that never runs lies in line. The counts of the first
// half come from the profile of the `select` that stands for && or ||.
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/calls/detour.h"
#include "plugin/steps/registers/uses.h"
#include "plugin/steps/steps.h"

#include <math.h>

// Where the first half is less lopsided, LLVM's guess will do, and it may spare the branch.
static const double MAX_MINORITY = 0.1;

// Counts that disagree by more than this share of the runs were spoilt by some pass.
static const double MAX_DISAGREEMENT = 0.1;

enum { MAX_NESTING = 8 };

// The first half alone sends control to successor `exit`, or else leaves it to the second.
typedef struct Compound {
  LLVMValueRef first, second; // null if it is no compound
  unsigned exit;
} Compound;

static bool is_truth(LLVMValueRef value, bool truth) {
  return LLVMIsAConstantInt(value) && LLVMConstIntGetZExtValue(value) == truth;
}

static Compound compound_in(LLVMBasicBlockRef block, LLVMValueRef value) {
  if (!LLVMIsAInstruction(value) || LLVMGetInstructionParent(value) != block || !has_one_use(value))
    return (Compound){0};
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  if (opcode == LLVMAnd || opcode == LLVMOr)
    return (Compound){LLVMGetOperand(value, 0), LLVMGetOperand(value, 1), opcode == LLVMAnd};
  if (opcode == LLVMSelect && is_truth(LLVMGetOperand(value, 2), false))
    return (Compound){LLVMGetOperand(value, 0), LLVMGetOperand(value, 1), 1};
  if (opcode == LLVMSelect && is_truth(LLVMGetOperand(value, 1), true))
    return (Compound){LLVMGetOperand(value, 0), LLVMGetOperand(value, 2), 0};
  return (Compound){0};
}

// Null if the block ends otherwise.
static LLVMValueRef two_way_branch(LLVMBasicBlockRef block) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
  return LLVMIsABranchInst(branch) && LLVMIsConditional(branch) &&
                 LLVMGetSuccessor(branch, 0) != LLVMGetSuccessor(branch, 1) &&
                 !has_metadata(branch, "unpredictable")
             ? branch
             : NULL;
}

// ---- Before a second profile is counted or read ----

// LLVM counts a select, but not an `and` or an `or`.
static uint32_t make_selects(LLVMBasicBlockRef block, LLVMValueRef value, unsigned nesting) {
  Compound compound = compound_in(block, value);
  if (!compound.first || nesting == MAX_NESTING || LLVMIsAConstant(compound.first))
    return 0;
  bool is_select = LLVMIsASelectInst(value);
  if (!is_select) {
    LLVMValueRef decided = LLVMConstInt(LLVMTypeOf(value), !compound.exit, false);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(value));
    LLVMPositionBuilderBefore(builder, value);
    LLVMReplaceAllUsesWith(value, LLVMBuildSelect(builder, compound.first,
                                                  compound.exit ? compound.second : decided,
                                                  compound.exit ? decided : compound.second, ""));
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(value);
  }
  return !is_select + make_selects(block, compound.first, nesting + 1) +
         make_selects(block, compound.second, nesting + 1);
}

uint32_t make_conditions_countable(Job *job, LLVMValueRef function) {
  (void)job;
  uint32_t made = 0;
  FOR_BLOCKS (block, function)
    if (two_way_branch(block))
      made += make_selects(block, LLVMGetCondition(two_way_branch(block)), 0);
  return made;
}

// ---- Splitting ----

// What only the second half needs is computed only there.
static void sink_operands(Job *job, LLVMBasicBlockRef head) {
  bool passed_an_effect = false;
  for (LLVMValueRef each = LLVMGetPreviousInstruction(LLVMGetBasicBlockTerminator(head)), above;
       each && !LLVMIsAPHINode(each); each = above) {
    above = LLVMGetPreviousInstruction(each);
    bool is_load = LLVMIsALoadInst(each) && is_simple_access(each);
    if (!is_load && !shim_only_computes(each)) {
      passed_an_effect = true;
    } else if (has_one_use(each) && !(is_load && passed_an_effect)) {
      LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(each));
      if (LLVMGetInstructionParent(user) == LLVMGetNextBasicBlock(head))
        copy_to_other_blocks(job, each);
    }
  }
}

static void split(LLVMValueRef branch, Compound compound, const LLVMValueRef weights[2]) {
  LLVMValueRef whole = LLVMGetCondition(branch);
  LLVMBasicBlockRef head = LLVMGetInstructionParent(branch);
  LLVMBasicBlockRef more = shim_split_block_before(branch);
  LLVMBasicBlockRef targets[] = {more, more};
  targets[compound.exit] = LLVMGetSuccessor(branch, compound.exit);
  FOR_PHIS (phi, targets[compound.exit])
    LLVMAddIncoming(phi, &(LLVMValueRef){incoming_from(phi, more, 0)}, &head, 1);

  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(branch));
  LLVMPositionBuilderAtEnd(builder, head);
  take_location(builder, branch);
  set_profile(LLVMBuildCondBr(builder, compound.first, targets[0], targets[1]), weights[0]);
  LLVMDisposeBuilder(builder);
  LLVMSetCondition(branch, compound.second);
  set_profile(branch, weights[1]);
  shim_erase(whole);
}

static bool split_if_lopsided(Job *job, LLVMBasicBlockRef block) {
  LLVMValueRef branch = two_way_branch(block);
  Compound compound = branch ? compound_in(block, LLVMGetCondition(branch)) : (Compound){0};
  const double *whole = compound.first ? branch_weights(job, branch) : NULL;
  const double *half = whole ? branch_weights(job, LLVMGetCondition(branch)) : NULL;
  if (!half || half[0] + half[1] == 0 || whole[0] + whole[1] == 0)
    return false;

  unsigned exit = compound.exit;
  double runs = MAX(half[0] + half[1], whole[0] + whole[1]);
  double exits = round(runs * whole[exit] / (whole[0] + whole[1]));
  double early = round(runs * half[exit] / (half[0] + half[1]));
  if (MIN(early, runs - early) > MAX_MINORITY * runs || early - exits > MAX_DISAGREEMENT * runs)
    return false;
  early = MIN(early, exits);
  double first[] = {runs - early, runs - early}, second[] = {runs - exits, runs - exits};
  first[exit] = early;
  second[exit] = exits - early;
  LLVMContextRef context = context_of(branch);
  split(branch, compound,
        (LLVMValueRef[]){branch_weights_node(job, context, first, 2),
                         early < runs ? branch_weights_node(job, context, second, 2) : NULL});
  sink_operands(job, block);
  return true;
}

uint32_t split_conditions(Job *job, LLVMValueRef function) {
  uint32_t splits = 0;
  FOR_BLOCKS (block, function)
    for (unsigned nesting = 0; nesting < MAX_NESTING && split_if_lopsided(job, block); nesting++)
      splits++;
  return splits;
}
