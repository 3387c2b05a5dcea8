#include "models/forest.h"

// Trees are walked this many at a time, for the processor to overlap their loads.
enum { ABREAST = 8 };

Forest forest_load(Job *job, const Model *model, const char *part, uint32_t feature_count) {
  Tensor leaves = model_tensor(job, model, part, "leaves", NONE, NONE);
  if (leaves.columns & (leaves.columns - 1))
    model_refuse(job, model, "its trees are not complete");
  Tensor features = model_tensor(job, model, part, "features", leaves.rows, leaves.columns - 1);
  int outside = 0;
  for (const float *index = features.values; index < tensor_row(&features, features.rows); index++)
    outside |= (*index < 0) | (*index >= (float)feature_count);
  if (outside)
    model_refuse(job, model, "a tree tests a feature that does not exist");
  return (Forest){features,
                  model_tensor(job, model, part, "thresholds", leaves.rows, features.columns),
                  leaves};
}

float forest_sum(const Forest *forest, const float *features) {
  uint32_t inner = forest->features.columns;
  float sum = 0;
  for (uint32_t first = 0; first < forest->leaves.rows; first += ABREAST) {
    uint32_t count = MIN(ABREAST, forest->leaves.rows - first);
    uint32_t node[ABREAST] = {0};
    while (node[0] < inner)
      for (uint32_t i = 0; i < count; i++) {
        size_t at = ((size_t)(first + i) * inner) + node[i];
        float value = features[(int32_t)forest->features.values[at]];
        node[i] = (2 * node[i]) + 1 + (value >= forest->thresholds.values[at]);
      }
    for (uint32_t i = 0; i < count; i++)
      sum += tensor_row(&forest->leaves, first + i)[node[i] - inner];
  }
  return sum;
}
