#include "plugin/subjects/hot_function.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/estimate.h"
#include "plugin/ir/module.h"
#include "solvers/graph/dispatch.h"

// A block on a likelier edge would cost more in jumps than it saves.
static const double MAX_SIDE_EXIT_SHARE = 0.25;

// Splitting an edge takes time in proportion to the other edges into its target.
enum { MAX_PREDECESSORS = 1024 };

double block_count(const HotFunction *hot, LLVMBasicBlockRef block) {
  uint32_t index = ir_block_index(&hot->ir, block);
  return index != NONE ? hot->flow.count[index]
                       : hot->flow.edges[map_get(&hot->split_edge, (uintptr_t)block)].weight;
}

bool is_hot_block(const HotFunction *hot, uint32_t block) {
  return hot->flow.count[block] >= MAX(hot->scale.hot_count, 1);
}

bool is_dispatch(const HotFunction *hot, LLVMBasicBlockRef block) {
  FOR_EACH (dispatch, hot->dispatches)
    if (hot->ir.blocks[*dispatch] == block)
      return true;
  return false;
}

bool can_split_edge(const HotFunction *hot, const Edge *edge) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(hot->ir.blocks[edge->from]);
  return (LLVMIsABranchInst(branch) || LLVMIsASwitchInst(branch)) &&
         graph_in_degree(&hot->flow, edge->to) <= MAX_PREDECESSORS;
}

const Edge *side_exit(const HotFunction *hot, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  uint32_t source = ir_block_index(&hot->ir, from);
  uint32_t target = ir_block_index(&hot->ir, to);
  if (source == NONE || target == NONE || hot->flow.count[source] < 1)
    return NULL;
  const Edge *edge = graph_edge(&hot->flow, source, target);
  return can_split_edge(hot, edge) && edge->weight <= MAX_SIDE_EXIT_SHARE * hot->flow.count[source]
             ? edge
             : NULL;
}

LLVMBasicBlockRef block_on_edge(Job *job, HotFunction *hot, const Edge *edge) {
  uint32_t index = (uint32_t)(edge - hot->flow.edges);
  if (!hot->on_edge[index]) {
    hot->on_edge[index] = shim_split_edge(hot->ir.blocks[edge->from], hot->ir.blocks[edge->to]);
    map_intern(job, &hot->split_edge, (uintptr_t)hot->on_edge[index], index);
  }
  return hot->on_edge[index];
}

void split_edges(Job *job, HotFunction *hot) {
  FOR_EACH (edge, hot->edges_to_split)
    block_on_edge(job, hot, *edge);
  hot->edges_to_split.count = 0;
}

static void run_if_hot(Job *job, void *context) {
  Visit *visit = context;
  if (!admit_function(job, visit))
    return;
  HotFunction hot = {ir_function_read(job, visit->function), &visit->options};
  hot.flow = ir_function_flow(job, &hot.ir);
  hot.scale = function_scale(job, visit->function);
  if (graph_max_count(&hot.flow) < hot.scale.hot_count)
    return;
  hot.dominators = find_dominators(job, &hot.flow);
  // A tree walker comes back to its dispatch by a call.
  hot.dispatches = (calls_itself(visit->function) ? find_wide_branches : find_dispatches)(
      job, &hot.flow, hot.scale.hot_count);
  hot.on_edge = NEW(job, LLVMBasicBlockRef, hot.flow.edge_count);
  run_steps(job, visit, &hot);
}

void visit_hot_function(Visit *visit) {
  job_run(run_if_hot, visit, NULL);
  report_steps(visit);
}
