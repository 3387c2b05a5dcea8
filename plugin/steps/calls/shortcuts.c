#include "plugin/steps/calls/shortcuts.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/shim/shim.h"
#include "plugin/steps/calls/inlining.h"

#include <math.h>
#include <string.h>

static const double MIN_SHARE_OF_CALLS = 0.1;

// In instructions. A call takes its arguments' moves, the call, the return and often a frame.
enum { CALL_COST = 8, TEST_COST = 2, JUMP_TABLE_COST = 4, MAX_PATH_COST = 24, MAX_DEPTH = 12 };

typedef struct Path {
  uint32_t parent;
  double reached;
  uint32_t cost, saved; // so far
  uint32_t depth;
  bool has_stored;
} Path;

// The frame is not made on a shortcut, so only the allocas are there.
static bool is_left_out(LLVMValueRef instruction) {
  return LLVMIsAPHINode(instruction) || LLVMIsAAllocaInst(instruction) ||
         is_only_a_hint(instruction);
}

static bool can_be_copied(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (LLVMIsAAllocaInst(LLVMGetOperand(instruction, i)))
      return false;
  if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
    return is_simple_access(instruction);
  return LLVMIsAReturnInst(instruction) || LLVMIsABranchInst(instruction) ||
         LLVMIsASwitchInst(instruction) || shim_only_computes(instruction);
}

static bool is_free(LLVMValueRef instruction) {
  return LLVMIsAGetElementPtrInst(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsAInsertValueInst(instruction) || LLVMIsAExtractValueInst(instruction) ||
         LLVMIsACmpInst(instruction) || LLVMIsATerminatorInst(instruction);
}

// False if the path cannot take the block in.
static bool extend(const Shortcuts *shortcuts, uint32_t index, Path *path) {
  LLVMBasicBlockRef block = shortcuts->ir.blocks[index];
  for (uint32_t above = path->parent; above != NONE; above = shortcuts->nodes.items[above].parent)
    if (shortcuts->nodes.items[above].block == index)
      return false;
  if (++path->depth > MAX_DEPTH || shortcuts->flow.size[index] > 4 * MAX_PATH_COST)
    return false;
  FOR_PHIS (phi, block)
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
      if (LLVMIsAAllocaInst(LLVMGetIncomingValue(phi, i)))
        return false;
  FOR_INSTRUCTIONS (instruction, block) {
    if (is_left_out(instruction))
      continue;
    if (!can_be_copied(instruction))
      return false;
    path->has_stored |= LLVMIsAStoreInst(instruction) != NULL;
    path->cost += !is_free(instruction);
  }
  uint32_t ways = graph_out_degree(&shortcuts->flow, index);
  path->cost += ways > 1 ? TEST_COST : 0;
  path->saved += ways > 3 ? JUMP_TABLE_COST - TEST_COST : 0;
  return path->cost <= MAX_PATH_COST &&
         !(path->has_stored && LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(block)));
}

// The default of a switch is known only by testing every case.
static bool is_default(const Shortcuts *shortcuts, const Edge *edge) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(shortcuts->ir.blocks[edge->from]);
  return LLVMIsASwitchInst(branch) &&
         LLVMGetSwitchDefaultDest(branch) == shortcuts->ir.blocks[edge->to];
}

// Adds the best subtree from `block`, and returns its gain. It adds none if to leave is no worse.
static double grow(Job *job, Shortcuts *shortcuts, uint32_t block, Path path) {
  double to_leave = path.has_stored ? -INFINITY : -path.reached * path.cost;
  uint32_t cost_before = path.cost;
  if ((path.reached < MIN_SHARE_OF_CALLS && !path.has_stored) || !extend(shortcuts, block, &path))
    return to_leave;
  uint32_t node = shortcuts->nodes.count;
  uint32_t size_before = shortcuts->size;
  PUSH(job, shortcuts->nodes, {block, path.parent, path.reached});
  shortcuts->size += path.cost - cost_before;

  const Graph *flow = &shortcuts->flow;
  bool returns = graph_out_degree(flow, block) == 0;
  double gain = returns ? path.reached * (CALL_COST + path.saved) : 0;
  FOR_OUT_EDGES (edge, flow, block) {
    if (isinf(gain))
      break;
    Path onward = path;
    onward.parent = node;
    onward.reached *= edge->weight / MAX(flow->count[block], 1);
    onward.depth = is_default(shortcuts, edge) ? MAX_DEPTH : path.depth;
    gain += grow(job, shortcuts, edge->to, onward);
  }
  if (gain > to_leave && (returns || shortcuts->nodes.count > node + 1))
    return gain;
  shortcuts->nodes.count = node;
  shortcuts->size = size_before;
  return to_leave;
}

// A shortcut would write to the caller's own copy of such an argument.
static bool takes_copy_of_argument(LLVMValueRef function) {
  static const char *const KINDS[] = {"byval", "inalloca", "preallocated", "swifterror"};
  for (unsigned parameter = 1; parameter <= LLVMCountParams(function); parameter++)
    for (uint32_t i = 0; i < COUNT_OF(KINDS); i++)
      if (LLVMGetEnumAttributeAtIndex(function, parameter,
                                      LLVMGetEnumAttributeKindForName(KINDS[i], strlen(KINDS[i]))))
        return true;
  return false;
}

Shortcuts find_shortcuts(Job *job, LLVMValueRef function) {
  if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) || takes_copy_of_argument(function))
    return (Shortcuts){0};
  FOR_INSTRUCTIONS (instruction, LLVMGetEntryBasicBlock(function))
    if (!is_left_out(instruction) && !can_be_copied(instruction))
      return (Shortcuts){0};
  Shortcuts shortcuts = {ir_function_read(job, function)};
  shortcuts.flow = ir_function_flow(job, &shortcuts.ir);
  shortcuts.gain = grow(job, &shortcuts, 0, (Path){NONE, 1});
  for (uint32_t index = shortcuts.nodes.count; index-- > 0;) {
    ShortcutNode *node = &shortcuts.nodes.items[index];
    if (graph_out_degree(&shortcuts.flow, node->block) == 0)
      node->completed = node->reached;
    if (node->parent != NONE)
      shortcuts.nodes.items[node->parent].completed += node->completed;
  }
  return shortcuts;
}

// The function may be its own caller, and have new blocks. No shortcut goes through those.
void discount_shortcuts(Job *job, const Shortcuts *shortcuts, double calls) {
  const Graph *flow = &shortcuts->flow;
  Graph left = graph_with_own_weights(job, flow);
  FOR_EACH (node, shortcuts->nodes)
    if (node->parent != NONE) {
      Edge *edge =
          (Edge *)graph_edge(&left, shortcuts->nodes.items[node->parent].block, node->block);
      edge->weight = MAX(edge->weight - calls * node->completed, 0);
    }
  bool *is_done = NEW(job, bool, flow->node_count);
  FOR_EACH (node, shortcuts->nodes) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(shortcuts->ir.blocks[node->block]);
    double *weights = is_done[node->block] ? NULL : branch_weights(job, branch);
    is_done[node->block] = true;
    for (unsigned i = 0; weights && i < LLVMGetNumSuccessors(branch); i++) {
      uint32_t target = ir_block_index(&shortcuts->ir, LLVMGetSuccessor(branch, i));
      weights[i] *= graph_edge(&left, node->block, target)->weight /
                    MAX(graph_edge(flow, node->block, target)->weight, 1);
    }
    if (weights)
      set_branch_weights(job, branch, weights);
  }
  double entries = flow->count[0] - calls * shortcuts->nodes.items[0].completed;
  shim_set_entry_count(shortcuts->ir.function, (uint64_t)MAX(entries, 1));
}
