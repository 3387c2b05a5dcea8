#include "models/dense.h"

#include <string.h>

Dense dense_load(Job *job, const Model *model, const char *part, uint32_t inputs,
                 uint32_t outputs) {
  Tensor weights = model_tensor(job, model, part, "weights", inputs, outputs);
  Tensor bias = model_tensor(job, model, part, "bias", 1, weights.columns);
  return (Dense){weights, bias.values, weights.rows, weights.columns};
}

// e^x is (e^(x/64))^64, and the inner power is close to its series. Not-a-number counts as -20.
static float sigmoid(float x) {
  double small = x > -20 ? -MIN(x, 20) / 64.0 : 20 / 64.0;
  double power = 1 + (small * (1 + (small * (0.5 + (small * (1.0 / 6 + (small / 24)))))));
  for (int i = 0; i < 6; i++)
    power *= power;
  return (float)(1 / (1 + power));
}

float activate(Activation activation, float x) {
  switch (activation) {
  case RELU:
    return MAX(x, 0);
  case TANH:
    return (2 * sigmoid(2 * x)) - 1;
  case SIGMOID:
    return sigmoid(x);
  default:
    return x;
  }
}

static void add_scaled(float *restrict sum, const float *restrict row, float scale,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    sum[i] += scale * row[i];
}

void dense_apply(const Dense *layer, const float *input, Activation activation, float *output) {
  memcpy(output, layer->bias, layer->outputs * sizeof(float));
  for (uint32_t i = 0; i < layer->inputs; i++)
    if (input[i] != 0)
      add_scaled(output, tensor_row(&layer->weights, i), input[i], layer->outputs);
  for (uint32_t i = 0; i < layer->outputs; i++)
    output[i] = activate(activation, output[i]);
}
