#include "predict/predictor.h"

#include "predict/heuristics.h"
#include "support/text.h"

#include <string.h>

// No estimate is sure enough to rule a way out.
static const double LEAST_SHARE = 1e-4;

typedef struct Method {
  const char *name;
  const char *model; // the kind of its model files, and the name of the shipped one
  void (*load)(Job *job, const Model *model, Predictor *predictor);

  // Only one of these two is set.
  double (*first_of_two)(Job *job, const Predictor *predictor, const Branch *branch);
  double (*any_way)(const Predictor *predictor, const Way *way);
} Method;

static void load_trees(Job *job, const Model *model, Predictor *predictor) {
  predictor->forest = forest_load(job, model, "ways", FEATURE_COUNT);
}

static double by_trees(const Predictor *predictor, const Way *way) {
  float row[FEATURE_COUNT];
  way_as_row(way, row);
  return activate(SIGMOID, forest_sum(&predictor->forest, row));
}

static void load_lstm(Job *job, const Model *model, Predictor *predictor) {
  predictor->lstm = lstm_load(job, model);
  predictor->reads_passages = true;
}

static double by_lstm(Job *job, const Predictor *predictor, const Branch *branch) {
  return lstm_predict(job, &predictor->lstm, branch);
}

static double by_ball_larus(Job *job, const Predictor *predictor, const Branch *branch) {
  (void)job, (void)predictor;
  return first_heuristic(branch);
}

static double by_wu_larus(Job *job, const Predictor *predictor, const Branch *branch) {
  (void)job, (void)predictor;
  return combined_heuristics(branch);
}

static const Method METHODS[] = {
    {"trees", "branch-trees", load_trees, .any_way = by_trees},
    {"lstm", "branch-lstm", load_lstm, .first_of_two = by_lstm},
    {"ball-larus", .first_of_two = by_ball_larus},
    {"wu-larus", .first_of_two = by_wu_larus},
};

const char *predictor_name(uint32_t index) {
  return index < COUNT_OF(METHODS) ? METHODS[index].name : NULL;
}

static const Method *method_for(Job *job, const Model *model) {
  for (const Method *method = METHODS; method < METHODS + COUNT_OF(METHODS); method++)
    if (method->model && strcmp(method->model, model->kind) == 0)
      return method;
  model_refuse(job, model,
               formatted(job, "its kind is '%s', which does not predict branches", model->kind));
}

Predictor predictor_load(Job *job, uint32_t index, const Model *own) {
  Predictor predictor = {&METHODS[index]};
  if (!own && !predictor.method->model)
    return predictor;
  Model model = own ? *own : model_shipped(job, predictor.method->model);
  predictor.method = method_for(job, &model);
  model_require(job, &model, predictor.method->model, feature_name);
  predictor.method->load(job, &model, &predictor);
  return predictor;
}

double *predict(Job *job, const Predictor *predictor, const Branch *branch) {
  const Method *method = predictor->method;
  if (branch->is_switch && !method->any_way)
    return NULL;
  uint32_t count = branch->ways.count;
  double *shares = NEW(job, double, count);
  double sum = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (method->any_way)
      shares[i] = method->any_way(predictor, &branch->ways.items[i]);
    else
      shares[i] = i == 0 ? method->first_of_two(job, predictor, branch) : 1 - shares[0];
    sum += shares[i] = MAX(shares[i], LEAST_SHARE);
  }
  for (uint32_t i = 0; i < count; i++)
    shares[i] /= sum;
  return shares;
}
