// Local search on the model of lines and pages.
#ifndef PGOCO_SOLVERS_FUNCTIONS_REFINE_H
#define PGOCO_SOLVERS_FUNCTIONS_REFINE_H

#include "solvers/functions/cost_model.h"

// Improves `order`, which should have its hot functions first, within a budget of the model's work.
uint32_t *refine_order(Job *job, const CostModel *model, const uint32_t *order, double budget,
                       uint64_t seed);

#endif
