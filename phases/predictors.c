#include "phases/predictors.h"

#include "support/text.h"

#include <math.h>
#include <string.h>

const char *phases_name(uint32_t index) {
  static const char *const NAMES[] = {"auto", "off", "skip", "levels", "fast", "size"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

const char *level_name(uint32_t index) {
  static const char *const NAMES[] = {"auto", "O1", "O2", "O3"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

static uint32_t count_names(NameAt *names) {
  uint32_t count = 0;
  while (names(count))
    count++;
  return count;
}

ChangePredictor change_predictor_load(Job *job, const Model *model, NameAt *features) {
  model_require(job, model, "pass-changes", features);
  ChangePredictor predictor = {dense_load(job, model, "features", count_names(features), NONE)};
  uint32_t width = predictor.features.outputs;
  predictor.clues = model_tensor(job, model, "clues", "weights", CLUE_COUNT, width);
  predictor.hidden = dense_load(job, model, "hidden", width, NONE);
  predictor.output = dense_load(job, model, "output", predictor.hidden.outputs, 1);
  predictor.from_features = NEW(job, float, width);
  predictor.first = NEW(job, float, MAX(width, predictor.features.inputs));
  predictor.second = NEW(job, float, predictor.hidden.outputs);
  return predictor;
}

// Fourth roots tame the counts as logarithms would, and are the same on every machine.
void change_predictor_look(ChangePredictor *predictor, const uint32_t *features) {
  for (uint32_t i = 0; i < predictor->features.inputs; i++)
    predictor->first[i] = sqrtf(sqrtf((float)features[i]));
  dense_apply(&predictor->features, predictor->first, LINEAR, predictor->from_features);
}

float change_probability(ChangePredictor *predictor, const Clues *clues) {
  uint32_t width = predictor->clues.columns;
  float *restrict first = memcpy(predictor->first, predictor->from_features, width * sizeof(float));
  FOR_EACH (clue, *clues) {
    const float *restrict row = tensor_row(&predictor->clues, *clue);
    for (uint32_t i = 0; i < width; i++)
      first[i] += row[i];
  }
  for (uint32_t i = 0; i < width; i++)
    first[i] = MAX(first[i], 0);
  float probability = 0;
  dense_apply(&predictor->hidden, first, RELU, predictor->second);
  dense_apply(&predictor->output, predictor->second, SIGMOID, &probability);
  return probability;
}

LevelPredictor level_predictor_load(Job *job, const Model *model, NameAt *features) {
  model_require(job, model, "function-levels", features);
  LevelPredictor predictor = {.levels = model_tensor(job, model, "clusters", "levels", 1, NONE),
                              .feature_count = count_names(features)};
  predictor.features = NEW(job, float, predictor.feature_count);
  predictor.clusters = NEW(job, Forest, predictor.levels.columns);
  for (uint32_t i = 0; i < predictor.levels.columns; i++)
    predictor.clusters[i] =
        forest_load(job, model, formatted(job, "cluster%u", i), predictor.feature_count);
  return predictor;
}

uint32_t predict_level(LevelPredictor *predictor, const uint32_t *features) {
  for (uint32_t i = 0; i < predictor->feature_count; i++)
    predictor->features[i] = (float)features[i];
  uint32_t level = HIGHEST_LEVEL;
  float best = -INFINITY;
  for (uint32_t i = 0; i < predictor->levels.columns; i++) {
    float score = forest_sum(&predictor->clusters[i], predictor->features);
    if (score > best) {
      best = score;
      level = (uint32_t)predictor->levels.values[i];
    }
  }
  return level;
}
