// How often each part of a program is fetched anew, whatever the order of its functions.
//
// Visits are whole numbers, so that taking a function out of a model undoes putting it in exactly.
#ifndef PGOCO_SOLVERS_FUNCTIONS_VISITS_H
#define PGOCO_SOLVERS_FUNCTIONS_VISITS_H

#include "solvers/functions/contexts.h"
#include "solvers/functions/program.h"

// Bytes of a function that ran.
typedef struct Stretch {
  uint32_t begin, end;
  int64_t visits;
} Stretch;

// A call, as one of its two functions sees it.
typedef struct Link {
  uint32_t own_offset, other, other_offset;
  int64_t count;
} Link;

typedef struct FunctionVisits {
  LIST(Stretch) stretches;
  LIST(Link) links;
  Contexts contexts;
  int64_t peak; // the most visits of any stretch
} FunctionVisits;

// One for each function. Huge counts are scaled down, all alike.
FunctionVisits *find_visits(Job *job, const Program *program);

// The visits of the code that comes next after the most visited `bytes`.
int64_t visits_at_rank(Job *job, const FunctionVisits *visits, uint32_t count, uint32_t bytes);

#endif
