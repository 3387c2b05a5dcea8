#include "predict/ir/features.h"

#include "plugin/shim/llvm_versions.h"
#include "predict/ir/condition.h"

// Distances are capped at FAR. The other limits bound the work, since many branches may lead to one
// long block.
enum { FAR = 16, INSTRUCTIONS_READ = 16, OPERANDS_READ = 4, USES_READ = 16 };

bool is_choice(LLVMValueRef terminator) {
  return (LLVMIsABranchInst(terminator) || LLVMIsASwitchInst(terminator)) &&
         LLVMGetNumSuccessors(terminator) > 1;
}

static Site describe_site(const Survey *survey, uint32_t block) {
  Site site = {.predecessors = (float)graph_in_degree(&survey->graph, block),
               .always_runs = dominates(&survey->post_dominators, block, 0),
               .loop_depth = (float)survey->loops.depth[block],
               .block = survey->blocks[block].own};
  uint32_t loop = survey->loops.innermost[block];
  if (loop != NONE) {
    site.loop_exits = (float)survey->blocks[loop].loop_exits;
    site.is_header = loop == block;
    site.runs_every_trip = dominates(&survey->dominators, block, survey->blocks[loop].latch);
    site.loop = survey->blocks[loop].loop;
  }
  return site;
}

static bool is_compared(Compared compared, LLVMValueRef value) {
  return value && (value == compared.left || value == compared.right);
}

static bool is_loaded_from(LLVMValueRef value, LLVMValueRef address) {
  return value && LLVMIsALoadInst(value) && LLVMGetOperand(value, 0) == address;
}

static void describe_uses(LLVMBasicBlockRef target, Compared compared, Side *side) {
  LLVMValueRef last = LLVMGetBasicBlockTerminator(target);
  side->tests_operand = is_choice(last) && is_compared(compared, compared_by(last).left);
  LLVMValueRef at = LLVMGetFirstInstruction(target);
  for (int read = 0; at && read < INSTRUCTIONS_READ; read++, at = LLVMGetNextInstruction(at)) {
    int operands = LLVMIsAPHINode(at) ? 0 : MIN(LLVMGetNumOperands(at), OPERANDS_READ);
    for (int i = 0; i < operands; i++)
      if (is_compared(compared, LLVMGetOperand(at, (unsigned)i)))
        side->uses_operand = 1;
    if (LLVMIsAStoreInst(at) && (is_loaded_from(compared.left, LLVMGetOperand(at, 1)) ||
                                 is_loaded_from(compared.right, LLVMGetOperand(at, 1))))
      side->stores_to_operand = 1;
  }
}

static float uses_below(const Survey *survey, uint32_t target, LLVMValueRef value) {
  uint32_t found = 0;
  LLVMUseRef use = value ? LLVMGetFirstUse(value) : NULL;
  for (int read = 0; use && read < USES_READ; read++, use = LLVMGetNextUse(use))
    found += dominates(&survey->dominators, target,
                       ir_block_index(&survey->ir, LLVMGetInstructionParent(LLVMGetUser(use))));
  return use ? -1 : (float)found;
}

// The one block that follows, or else the block itself.
static uint32_t only_successor(const Graph *graph, uint32_t block) {
  return graph_out_degree(graph, block) == 1 ? graph->edges[graph->first_out[block]].to : block;
}

static void describe_return(const Survey *survey, uint32_t block, uint32_t successor, Side *side) {
  const BlockSurvey *blocks = survey->blocks;
  uint32_t target = blocks[successor].destination;
  side->is_doomed = blocks[target].steps_to_return == NONE;
  side->steps_to_return = (float)MIN(blocks[target].steps_to_return, FAR);
  side->returns = blocks[only_successor(&survey->graph, target)].steps_to_return == 0;
  LLVMValueRef result = blocks[target].result ? blocks[target].result : blocks[successor].result;
  if (!result && blocks[successor].steps_to_return == 0)
    result = blocks[block].result;
  if (result && side->returns > 0) {
    side->returns_constant = 1;
    side->returned_constant = constant_value(result);
  }
}

static void describe_looping(const Survey *survey, uint32_t block, uint32_t target, Side *side) {
  const Loops *loops = &survey->loops;
  side->is_back_edge = dominates(&survey->dominators, target, block);
  side->steps_to_repeat = (float)MIN(survey->blocks[target].steps_to_repeat, FAR);
  for (uint32_t loop = loops->innermost[block];
       loop != NONE && side->loops_left < FAR && !loop_contains(loops, loop, target);
       loop = loops->outer[loop])
    side->loops_left++;
  uint32_t header =
      loops->innermost[target] == target ? target : only_successor(&survey->graph, target);
  side->enters_loop = loops->innermost[header] == header && !loop_contains(loops, header, block);
}

static Side describe_side(const Survey *survey, uint32_t block, LLVMValueRef terminator,
                          uint32_t index) {
  uint32_t successor = ir_block_index(&survey->ir, LLVMGetSuccessor(terminator, index));
  uint32_t target = survey->blocks[successor].destination;
  const BlockSurvey *there = &survey->blocks[target];
  uint32_t other = survey_destination(survey, LLVMGetSuccessor(terminator, index == 0));
  Side side = {.successor = (float)index,
               .distance = (float)there->position - (float)survey->blocks[block].position,
               .predecessors = (float)there->forward_predecessors,
               .post_dominates = dominates(&survey->post_dominators, target, block),
               .leads_to_other = graph_edge(&survey->graph, target, other) != NULL,
               .block = there->own};
  Compared compared = compared_by(terminator);
  if (survey->dominators.parent[target] == block) {
    side.region = there->dominated;
    side.later_uses = uses_below(survey, target, compared.left);
  }
  describe_looping(survey, block, target, &side);
  describe_return(survey, block, successor, &side);
  describe_uses(survey->ir.blocks[target], compared, &side);
  return side;
}

// A branch goes its first way if its condition holds, and a switch if none of its cases does.
IrBranch describe_branch(Job *job, const Survey *survey, uint32_t block) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(survey->ir.blocks[block]);
  uint32_t count = LLVMGetNumSuccessors(terminator);
  bool is_switch = LLVMIsASwitchInst(terminator) != NULL;
  uint32_t *way_of = NEW(job, uint32_t, count);
  Map targets = {0};
  for (uint32_t i = 0; i < count; i++)
    way_of[i] = is_switch ? map_intern(job, &targets,
                                       survey_destination(survey, LLVMGetSuccessor(terminator, i)),
                                       targets.count)
                          : i;

  uint32_t way_count = is_switch ? targets.count : count;
  Way *ways = NEW(job, Way, way_count);
  Site site = describe_site(survey, block);
  site.ways = is_switch ? (float)way_count : 0;
  Condition condition = describe_condition(survey, block);
  for (uint32_t i = 0; i < count; i++) {
    Way *way = &ways[way_of[i]];
    if (way->own.cases == 0) {
      *way = (Way){site, (i == 0) == is_switch ? negated(condition) : condition,
                   describe_side(survey, block, terminator, i)};
      if (is_switch && i > 0)
        way->condition.first.constant = constant_value(LLVMGetSwitchCaseValue(terminator, i));
    }
    way->own.cases++;
  }
  IrBranch described = {{{ways, way_count, way_count}, is_switch}, way_of};
  compare_ways(&described.branch);
  return described;
}
