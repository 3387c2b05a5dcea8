// What the steps over a function's final IR share: its counts, which they keep up as they put
// blocks on edges.
#ifndef PGOCO_PLUGIN_SUBJECTS_HOT_FUNCTION_H
#define PGOCO_PLUGIN_SUBJECTS_HOT_FUNCTION_H

#include "plugin/ir/function.h"
#include "plugin/visit.h"
#include "solvers/graph/loops.h"
#include "solvers/machine/function.h"

typedef struct HotFunction {
  IrFunction ir;
  const Options *options;
  Graph flow; // as it was before any step
  Dominators dominators;
  IndexList dispatches;
  ProfileScale scale;
  LIST(const Edge *) edges_to_split;
  Map split_edge;             // from a new block to the index of the edge that it lies on
  LLVMBasicBlockRef *on_edge; // for each edge, its new block or null
} HotFunction;

// Visits a function that has a hot block. A failure keeps the changes made so far, each valid
// alone.
void visit_hot_function(Visit *visit);

double block_count(const HotFunction *hot, LLVMBasicBlockRef block);

bool is_hot_block(const HotFunction *hot, uint32_t block);

bool is_dispatch(const HotFunction *hot, LLVMBasicBlockRef block);

// The edge, if it is an unlikely way out of a block that runs and could have a block of its own.
const Edge *side_exit(const HotFunction *hot, LLVMBasicBlockRef from, LLVMBasicBlockRef to);

bool can_split_edge(const HotFunction *hot, const Edge *edge);

// These give edges a block, if they have none. That renumbers the operands of phis.
LLVMBasicBlockRef block_on_edge(Job *job, HotFunction *hot, const Edge *edge);
void split_edges(Job *job, HotFunction *hot);

#endif
