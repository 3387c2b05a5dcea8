// The heuristics of Ball and Larus ("Branch prediction for free", 1993), with the hit rates that Wu
// and Larus gave them ("Static branch frequency and program profile analysis", 1994).
#ifndef PGOCO_PREDICT_HEURISTICS_H
#define PGOCO_PREDICT_HEURISTICS_H

#include "predict/branch.h"

// Null past the last heuristic. They stand in the order of their priority.
const char *heuristic_name(uint32_t index);

// For a two-way branch: 1 for its first way, -1 for its second, 0 if the heuristic does not apply.
int heuristic_vote(uint32_t index, const Branch *branch);

// The probability of the first way, by the first heuristic that applies.
double first_heuristic(const Branch *branch);

// The same by all that apply, combined by Dempster and Shafer's rule.
double combined_heuristics(const Branch *branch);

#endif
