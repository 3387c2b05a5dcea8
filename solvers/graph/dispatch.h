// Finds an interpreter's dispatch by its shape: a hot branch with many targets, most of which flow
// back to it.
#ifndef PGOCO_SOLVERS_GRAPH_DISPATCH_H
#define PGOCO_SOLVERS_GRAPH_DISPATCH_H

#include "solvers/graph/graph.h"

// `flow` has counts. The hottest comes first.
IndexList find_dispatches(Job *job, const Graph *flow, double hot_count);

// Likewise, whether or not their targets flow back to them.
IndexList find_wide_branches(Job *job, const Graph *flow, double hot_count);

#endif
