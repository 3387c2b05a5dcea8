// What makes one order better than another. Higher scores are better. A new objective is a file in
// this folder and a row in objective.c.
#ifndef PGOCO_SOLVERS_OBJECTIVES_OBJECTIVE_H
#define PGOCO_SOLVERS_OBJECTIVES_OBJECTIVE_H

#include "solvers/objectives/layout.h"

struct Objective {
  const char *name;

  // The score is a constant less the weighted lengths of the edges between nodes other than the
  // entry. Direction then plays no part, and what a node adds depends only on the set before it.
  bool is_linear_arrangement;

  // Builds `Layout.model`.
  void *(*prepare)(Job *job, const Graph *graph);

  // Optional: told that the nodes at positions [begin, end) have changed places.
  void (*refresh)(Layout *layout, uint32_t begin, uint32_t end);

  long double (*score)(const Layout *layout);

  // The exact change in score.
  double (*gain)(Layout *layout, Move move);

  // Optional: a cheap guess at `gain`, to pick the moves that are worth asking about.
  double (*estimate)(Layout *layout, Move move);

  // What it is worth to place the edge's target right after its source.
  double (*bond)(const Layout *layout, const Edge *edge);
};

extern const Objective CPU_OBJECTIVE;
extern const Objective THESIS_OBJECTIVE;

const Objective *objective_at(uint32_t index);
const char *objective_name(uint32_t index);

#endif
