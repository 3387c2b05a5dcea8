#include "solvers/functions/orderer.h"

#include <string.h>

static const struct {
  const char *name;
  Orderer *order;
} ORDERERS[] = {
    {"auto", order_auto},
    {"sarsa", order_sarsa},
    {"ph", order_pettis_hansen},
    {"c3", order_c3},
};

const char *orderer_name(uint32_t index) {
  return index < COUNT_OF(ORDERERS) ? ORDERERS[index].name : NULL;
}

uint32_t *order_functions(Job *job, const Program *program, const Options *options) {
  return order_by(job, ORDERERS[options->orderer].order, program, options);
}

uint32_t *order_by(Job *job, Orderer *orderer, const Program *program, const Options *options) {
  uint32_t *order = NEW(job, uint32_t, program->functions.count);
  JobMark scratch = job_mark(job);
  memcpy(order, orderer(job, program, options), program->functions.count * sizeof *order);
  job_release(job, scratch);
  return order;
}
