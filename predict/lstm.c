#include "predict/lstm.h"

#include <stdlib.h>
#include <string.h>

enum { GATE_COUNT = 4, LOOP_INPUTS = 4 };

// The state is as wide as an embedding.
Lstm lstm_load(Job *job, const Model *model) {
  Lstm lstm = {.vocabulary = model_tensor(job, model, "statements", "vocabulary", 1, NONE)};
  lstm.embeddings =
      model_tensor(job, model, "statements", "embeddings", lstm.vocabulary.columns + 1, NONE);
  uint32_t width = lstm.embeddings.columns;
  lstm.gates = dense_load(job, model, "gates", 2 * width, GATE_COUNT * width);
  lstm.first = dense_load(job, model, "first", (PASSAGE_COUNT * width) + LOOP_INPUTS, NONE);
  lstm.second = dense_load(job, model, "second", lstm.first.outputs, NONE);
  lstm.last = dense_load(job, model, "last", lstm.second.outputs, 1);
  return lstm;
}

static int compare_floats(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static const float *embedding(const Lstm *lstm, uint32_t statement) {
  const Tensor *known = &lstm->vocabulary;
  float key = (float)statement;
  const float *found = bsearch(&key, known->values, known->columns, sizeof key, compare_floats);
  return tensor_row(&lstm->embeddings, found ? (uint32_t)(found - known->values) : known->columns);
}

static void summarise(Job *job, const Lstm *lstm, const IndexList *passage, float *summary) {
  size_t width = lstm->embeddings.columns;
  float *input = NEW(job, float, 2 * width);
  float *state = input + width;
  float *cell = NEW(job, float, width);
  float *gates = NEW(job, float, lstm->gates.outputs);
  FOR_EACH (statement, *passage) {
    memcpy(input, embedding(lstm, *statement), width * sizeof(float));
    dense_apply(&lstm->gates, input, LINEAR, gates);
    for (size_t i = 0; i < width; i++) {
      cell[i] = (activate(SIGMOID, gates[width + i]) * cell[i]) +
                (activate(SIGMOID, gates[i]) * activate(TANH, gates[(2 * width) + i]));
      state[i] = activate(SIGMOID, gates[(3 * width) + i]) * activate(TANH, cell[i]);
    }
  }
  memcpy(summary, state, width * sizeof(float));
}

static float *through(Job *job, const Dense *layer, Activation activation, const float *input) {
  float *output = NEW(job, float, layer->outputs);
  dense_apply(layer, input, activation, output);
  return output;
}

double lstm_predict(Job *job, const Lstm *lstm, const Branch *branch) {
  size_t width = lstm->embeddings.columns;
  float *input = NEW(job, float, lstm->first.inputs);
  for (size_t i = 0; i < PASSAGE_COUNT; i++)
    summarise(job, lstm, &branch->passages[i], input + (i * width));
  const Way *way = &branch->ways.items[0];
  const float loop[LOOP_INPUTS] = {way->own.is_back_edge, MIN(way->own.loops_left, 1),
                                   way->other.is_back_edge, MIN(way->other.loops_left, 1)};
  memcpy(input + (PASSAGE_COUNT * width), loop, sizeof loop);
  const float *hidden = through(job, &lstm->second, TANH, through(job, &lstm->first, TANH, input));
  return *through(job, &lstm->last, SIGMOID, hidden);
}
