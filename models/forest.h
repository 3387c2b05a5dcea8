// Boosted trees. All are complete and equally deep, so that a walk needs no links and no branches:
// node n goes to 2n + 1 if its feature is below its threshold, and else to 2n + 2.
#ifndef PGOCO_MODELS_FOREST_H
#define PGOCO_MODELS_FOREST_H

#include "models/model.h"

// A row for each tree.
typedef struct Forest {
  Tensor features, thresholds, leaves;
} Forest;

// From the tensors "PART.features", "PART.thresholds" and "PART.leaves".
Forest forest_load(Job *job, const Model *model, const char *part, uint32_t feature_count);

// The sum of the leaves that `features` reach.
float forest_sum(const Forest *forest, const float *features);

#endif
