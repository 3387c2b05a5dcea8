// Lines up the passes of several functions, which differ where one has loops or is visited again.
//
//   sroa licm licm gvn          sroa licm licm    -    gvn
//   sroa indvars gvn      ->    sroa  -    -   indvars gvn
//
// It is Needleman and Wunsch's method with gaps but no mismatches, one sequence at a time.
#ifndef PGOCO_PHASES_LINE_UP_H
#define PGOCO_PHASES_LINE_UP_H

#include "support/job.h"

typedef struct Alignment {
  IndexList columns; // the item in each
  uint32_t **places; // for each sequence, the column of each of its items
} Alignment;

// Time and memory are quadratic in the number of columns.
Alignment align_sequences(Job *job, const IndexList *sequences, uint32_t count);

#endif
