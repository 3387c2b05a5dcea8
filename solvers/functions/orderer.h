// Orders a program's functions. A new orderer is a file in this folder and a row in orderer.c.
#ifndef PGOCO_SOLVERS_FUNCTIONS_ORDERER_H
#define PGOCO_SOLVERS_FUNCTIONS_ORDERER_H

#include "options/options.h"
#include "solvers/functions/program.h"

const char *orderer_name(uint32_t index);

// By the orderer that `options` name.
uint32_t *order_functions(Job *job, const Program *program, const Options *options);

typedef uint32_t *Orderer(Job *job, const Program *program, const Options *options);
Orderer order_auto, order_sarsa, order_pettis_hansen, order_c3;

// Runs an orderer, and frees all but its result.
uint32_t *order_by(Job *job, Orderer *orderer, const Program *program, const Options *options);

#endif
