// Predicts which passes a function can do without, after Jayatilaka, Ueno, Doerfert, Georgakoudis
// and Park, "Towards Compile-Time-Reducing Compiler Optimization Selection via Machine Learning"
// (2021). training/phases makes both models, and docs/compile-time.md lists the differences.
#ifndef PGOCO_PHASES_PREDICTORS_H
#define PGOCO_PHASES_PREDICTORS_H

#include "models/dense.h"
#include "models/forest.h"
#include "phases/history.h"

typedef enum Phases {
  PHASES_AUTO,
  PHASES_OFF,
  PHASES_SKIP,
  PHASES_LEVELS,
  PHASES_FAST,
  PHASES_SIZE
} Phases;

const char *phases_name(uint32_t index);

// "auto", then the name of each level at its number.
const char *level_name(uint32_t index);

enum { LOWEST_LEVEL = 1, HIGHEST_LEVEL = 3 };

// ---- Will this pass change the function? ----

// A network with two hidden layers. The first is the sum of two parts: that of the function's
// features, which serves until they are counted again, and a row for each clue.
typedef struct ChangePredictor {
  Dense features, hidden, output;
  Tensor clues;
  float *from_features, *first, *second;
} ChangePredictor;

ChangePredictor change_predictor_load(Job *job, const Model *model, NameAt *features);
void change_predictor_look(ChangePredictor *predictor, const uint32_t *features);
float change_probability(ChangePredictor *predictor, const Clues *clues);

// ---- Which level does the function need? ----

// Functions fall into clusters by how they fare along the pipeline, and each cluster has a level. A
// forest for each cluster scores how likely a function is to turn out to be one of it.
typedef struct LevelPredictor {
  Forest *clusters;
  Tensor levels;
  float *features;
  uint32_t feature_count;
} LevelPredictor;

LevelPredictor level_predictor_load(Job *job, const Model *model, NameAt *features);
uint32_t predict_level(LevelPredictor *predictor, const uint32_t *features);

#endif
