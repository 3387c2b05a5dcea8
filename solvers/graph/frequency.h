// Exact execution counts from branch weights.
#ifndef PGOCO_SOLVERS_GRAPH_FREQUENCY_H
#define PGOCO_SOLVERS_GRAPH_FREQUENCY_H

#include "solvers/graph/graph.h"

// A loop with no way out is taken to run this often for each time it is entered.
#define ENDLESS_LOOP_TRIPS 1e6

// The same graph with its `count`, and with edges that weigh how often they are followed.
//
// A node of `branches` leaves by each edge in proportion to its weight, or by each alike if all of
// them weigh zero. Fails the job if the graph is too dense to solve in near-linear time.
Graph flow_solve(Job *job, const Graph *branches, double entry_count);

#endif
