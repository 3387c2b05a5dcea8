// A network that reads the statements before a branch and after each of its two ways.
//
// Each statement is looked up in a table of embeddings, and one LSTM sums up each of the three
// passages. The summaries, and what each way does to the loop, go through three dense layers.
//
// After Alovisi, "Static Branch Prediction through Representation Learning" (2020).
// docs/prediction.md lists the differences.
#ifndef PGOCO_PREDICT_LSTM_H
#define PGOCO_PREDICT_LSTM_H

#include "models/dense.h"
#include "predict/branch.h"

typedef struct Lstm {
  Tensor vocabulary; // the known statements, in rising order
  Tensor embeddings; // a row for each of them, and a last one for all others
  Dense gates;       // from an embedding and the state to: input, forget, candidate, output
  Dense first, second, last;
} Lstm;

Lstm lstm_load(Job *job, const Model *model);

// The probability of the first way.
double lstm_predict(Job *job, const Lstm *lstm, const Branch *branch);

#endif
