// Checks the binaries that a build linked.
//
// Many are tests and tools that training did not run. So the one with the most functions that the
// profile knows must pass, and the others are only listed.
#ifndef PGOCO_TOOLS_CYCLE_RESULTS_H
#define PGOCO_TOOLS_CYCLE_RESULTS_H

#include "cycle/journal.h"
#include "options/options.h"

void check_results(Job *job, ProductList products, const Options *options);

#endif
