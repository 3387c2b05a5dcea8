// Fully connected layers.
#ifndef PGOCO_MODELS_DENSE_H
#define PGOCO_MODELS_DENSE_H

#include "models/model.h"

typedef enum Activation { LINEAR, RELU, TANH, SIGMOID } Activation;

typedef struct Dense {
  Tensor weights; // a row for each input, so that an input of zero costs nothing
  const float *bias;
  uint32_t inputs, outputs;
} Dense;

// From the tensors "PART.weights" and "PART.bias". `outputs` may be NONE, for however many.
Dense dense_load(Job *job, const Model *model, const char *part, uint32_t inputs, uint32_t outputs);

void dense_apply(const Dense *layer, const float *input, Activation activation, float *output);

// Plain arithmetic, where the C library's would give other last bits on another machine.
float activate(Activation activation, float x);

#endif
