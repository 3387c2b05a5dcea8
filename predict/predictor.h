// Estimates how often a branch goes each way, from its features alone.
#ifndef PGOCO_PREDICT_PREDICTOR_H
#define PGOCO_PREDICT_PREDICTOR_H

#include "models/forest.h"
#include "predict/lstm.h"

typedef struct Predictor {
  const struct Method *method;
  bool reads_passages;
  Forest forest;
  Lstm lstm;
} Predictor;

// Null past the last one. The first is the default.
const char *predictor_name(uint32_t index);

// The one that `own` was trained for or, if that is null, the one with this index.
Predictor predictor_load(Job *job, uint32_t index, const Model *own);

// A probability above zero for each way. Null for a switch, if the predictor knows none.
double *predict(Job *job, const Predictor *predictor, const Branch *branch);

#endif
