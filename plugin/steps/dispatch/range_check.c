// Removes the range check from a switch interpreter's dispatch, where the opcode's width or mask
// already bounds it.
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/steps/steps.h"

// A table of this many entries costs 2 KiB.
enum { MAX_OPCODE = 255 };

// A bound on the value, as an unsigned number, from the instruction that makes it.
static uint64_t largest_value(LLVMValueRef value) {
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(value));
  uint64_t largest = width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
  if (width > 64 || !LLVMIsAInstruction(value))
    return largest;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  if (opcode == LLVMZExt || opcode == LLVMTrunc) {
    uint64_t inner = largest_value(LLVMGetOperand(value, 0));
    return MIN(inner, largest);
  }
  if ((opcode != LLVMAnd && opcode != LLVMLShr) || !LLVMIsAConstantInt(LLVMGetOperand(value, 1)))
    return largest;
  uint64_t constant = LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1));
  return opcode == LLVMAnd ? constant : largest >> MIN(constant, 63);
}

// Gives every value that the opcode can have a case of its own, those that had none going where the
// default went. Nothing is then left for the default, and the jump table needs no range check.
static bool cover_all_opcodes(Job *job, LLVMValueRef function, LLVMValueRef choice) {
  LLVMValueRef opcode = LLVMGetOperand(choice, 0);
  LLVMBasicBlockRef otherwise = LLVMGetSwitchDefaultDest(choice);
  uint64_t largest = largest_value(opcode);
  uint32_t count = LLVMGetNumSuccessors(choice);
  const double *known = branch_weights(job, choice);
  if (largest > MAX_OPCODE || !known || LLVMGetIntTypeWidth(LLVMTypeOf(opcode)) > 64 ||
      LLVMIsAUnreachableInst(LLVMGetFirstInstruction(otherwise)))
    return false;

  bool has_case[MAX_OPCODE + 1] = {false};
  double *weights = NEW(job, double, count + MAX_OPCODE + 1);
  for (uint32_t i = 1; i < count; i++) {
    uint64_t value = LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(choice, i));
    if (value > largest)
      return false;
    has_case[value] = true;
    weights[i] = known[i];
  }
  uint32_t missing = (uint32_t)largest + 1 - (count - 1);
  if (missing == 0)
    return false;
  for (uint32_t i = 0; i < missing; i++)
    weights[count + i] = known[0] / missing;
  LLVMValueRef metadata = branch_weights_node(job, context_of(choice), weights, count + missing);

  // A block of its own has no phi that would need an entry for each new case.
  otherwise = shim_split_edge(LLVMGetInstructionParent(choice), otherwise);
  for (uint64_t value = 0; value <= largest; value++)
    if (!has_case[value])
      LLVMAddCase(choice, LLVMConstInt(LLVMTypeOf(opcode), value, false), otherwise);
  LLVMSetSuccessor(choice, 0, add_unreachable_block(function));
  set_profile(choice, metadata);
  return true;
}

uint32_t remove_range_checks(Job *job, HotFunction *hot) {
  uint32_t removed = 0;
  FOR_EACH (block, hot->dispatches) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(hot->ir.blocks[*block]);
    removed +=
        LLVMIsASwitchInst(terminator) && cover_all_opcodes(job, hot->ir.function, terminator);
  }
  return removed;
}
