#include "predict/ir/survey.h"

#include "plugin/ir/instruction_class.h"
#include "plugin/ir/module.h"

static void tally_call(const Callees *callees, LLVMValueRef function, LLVMValueRef call,
                       Tally *tally) {
  const Callee *callee = callee_of(callees, call);
  if (callee)
    tally_add(tally, &callee->call);
  tally->calls++;
  tally->indirect_calls += (float)!callee;
  tally->recursive_calls += (float)(LLVMGetCalledValue(call) == function);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    LLVMValueRef global = LLVMIsAGlobalVariable(LLVMGetOperand(call, i));
    tally->strings += (float)(global && LLVMIsGlobalConstant(global));
  }
}

static Tally tally_block(const Survey *survey, LLVMBasicBlockRef block) {
  Tally tally = {0};
  FOR_INSTRUCTIONS (instruction, block) {
    InstructionClass class = instruction_class(instruction);
    tally.instructions +=
        (float)(class != CLASS_MARKER && class != CLASS_PHI && class != CLASS_JUMP);
    tally.loads += (float)(class == CLASS_LOAD);
    tally.stores += (float)(class == CLASS_STORE || class == CLASS_MEMORY_INTRINSIC);
    tally.arithmetic += (float)(class >= CLASS_ADD && class <= CLASS_FLOAT);
    tally.branches += (float)(class == CLASS_BRANCH || class == CLASS_SWITCH);
    if (class == CLASS_CALL || class == CLASS_INDIRECT_CALL)
      tally_call(survey->callees, survey->ir.function, instruction, &tally);
  }
  return tally;
}

// Follows blocks that only jump on. They may form a cycle, so only a few are followed.
static uint32_t look_through(const IrFunction *ir, uint32_t start) {
  enum { MOST_JUMPS = 4 };
  uint32_t block = start;
  for (uint32_t jumps = 0; jumps <= MOST_JUMPS; jumps++) {
    LLVMValueRef first = LLVMGetFirstInstruction(ir->blocks[block]);
    if (block == 0 || !LLVMIsABranchInst(first) || LLVMIsConditional(first))
      return block;
    block = ir_block_index(ir, LLVMGetSuccessor(first, 0));
  }
  return start;
}

static void read_blocks(Job *job, Survey *survey) {
  const Graph *plain = &survey->ir.branches;
  BlockSurvey *blocks = survey->blocks = NEW(job, BlockSurvey, plain->node_count);
  for (uint32_t block = 0; block < plain->node_count; block++)
    blocks[block].destination = look_through(&survey->ir, block);
  EdgeList edges = {0};
  uint32_t position = 0;
  for (uint32_t block = 0; block < plain->node_count; block++) {
    if (blocks[block].destination != block)
      continue;
    blocks[block].position = position++;
    blocks[block].own = tally_block(survey, survey->ir.blocks[block]);
    FOR_OUT_EDGES (edge, plain, block)
      PUSH(job, edges, {block, blocks[edge->to].destination});
  }
  survey->graph =
      graph_build(job, (PgocoGraph){plain->node_count, plain->size, edges.count, edges.items});
}

static void note_result(Survey *survey, LLVMBasicBlockRef block, LLVMValueRef value) {
  if (is_simple_constant(value))
    survey->blocks[ir_block_index(&survey->ir, block)].result = value;
}

static bool *find_returns(Job *job, Survey *survey) {
  bool *returns = NEW(job, bool, survey->graph.node_count);
  for (uint32_t index = 0; index < survey->graph.node_count; index++) {
    LLVMBasicBlockRef block = survey->ir.blocks[index];
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    returns[index] = LLVMIsAReturnInst(last) != NULL;
    if (!returns[index] || LLVMGetNumOperands(last) == 0)
      continue;
    LLVMValueRef value = LLVMGetOperand(last, 0);
    note_result(survey, block, value);
    if (is_phi_in(value, block))
      for (unsigned i = 0; i < LLVMCountIncoming(value); i++)
        note_result(survey, LLVMGetIncomingBlock(value, i), LLVMGetIncomingValue(value, i));
  }
  return returns;
}

// For each node, the fewest edges to one that is marked.
static uint32_t *steps_to(Job *job, const Graph *graph, const bool *marked) {
  uint32_t *steps = NEW(job, uint32_t, graph->node_count);
  uint32_t *queue = NEW(job, uint32_t, graph->node_count);
  uint32_t queued = 0;
  for (uint32_t node = 0; node < graph->node_count; node++) {
    steps[node] = marked[node] ? 0 : NONE;
    if (marked[node])
      queue[queued++] = node;
  }
  for (uint32_t at = 0; at < queued; at++)
    FOR_IN_EDGES (edge, graph, queue[at])
      if (steps[edge->from] == NONE) {
        steps[edge->from] = steps[edge->to] + 1;
        queue[queued++] = edge->from;
      }
  return steps;
}

// Returns which blocks have a back edge.
static bool *sort_edges(Job *job, Survey *survey) {
  const Graph *graph = &survey->graph;
  bool *repeats = NEW(job, bool, graph->node_count);
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
    if (dominates(&survey->dominators, edge->to, edge->from)) {
      repeats[edge->from] = true;
      survey->blocks[edge->to].latch = edge->from;
      survey->blocks[edge->to].own.loops = 1;
    } else {
      survey->blocks[edge->to].forward_predecessors++;
    }
    uint32_t loop = survey->loops.innermost[edge->from];
    if (loop != NONE && !loop_contains(&survey->loops, loop, edge->to))
      survey->blocks[loop].loop_exits++;
  }
  return repeats;
}

static void sum_up(Survey *survey) {
  const Dominators *tree = &survey->dominators;
  BlockSurvey *blocks = survey->blocks;
  for (uint32_t at = tree->order.count; at-- > 0;) {
    uint32_t index = tree->order.items[at];
    tally_add(&blocks[index].dominated, &blocks[index].own);
    tally_add(&blocks[index].loop, &blocks[index].own);
    if (tree->parent[index] != NONE)
      tally_add(&blocks[tree->parent[index]].dominated, &blocks[index].dominated);
    if (survey->loops.outer[index] != NONE)
      tally_add(&blocks[survey->loops.outer[index]].loop, &blocks[index].loop);
  }
}

Survey survey_function(Job *job, LLVMValueRef function, const Callees *callees) {
  Survey survey = {callees, ir_function_read(job, function)};
  read_blocks(job, &survey);
  const bool *returns = find_returns(job, &survey);
  survey.dominators = find_dominators(job, &survey.graph);
  survey.post_dominators = find_post_dominators(job, &survey.graph, returns);
  survey.loops = find_loops(job, &survey.graph, &survey.dominators);
  const uint32_t *to_repeat = steps_to(job, &survey.graph, sort_edges(job, &survey));
  const uint32_t *to_return = steps_to(job, &survey.graph, returns);
  for (uint32_t block = 0; block < survey.graph.node_count; block++) {
    survey.blocks[block].steps_to_repeat = to_repeat[block];
    survey.blocks[block].steps_to_return = to_return[block];
  }
  sum_up(&survey);
  return survey;
}
