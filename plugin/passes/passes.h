// The passes that `opt` knows by name. Each returns whether it changed anything.
#ifndef PGOCO_PLUGIN_PASSES_PASSES_H
#define PGOCO_PLUGIN_PASSES_PASSES_H

#include "plugin/settings.h"
#include "plugin/subjects/unit.h"

bool reorder_ir_blocks(Job *job, const Unit *unit);
bool order_module_functions(Job *job, const Unit *unit);
bool order_module_phases(Job *job, const Unit *unit);
bool run_predict_pass(Job *job, const Unit *unit);

// What the first and the last of them do under the options `solution` and `samples`.
bool apply_stored_orders(Job *job, const Unit *unit);
void write_branch_samples(Job *job, LLVMModuleRef module, const char *path);

#endif
