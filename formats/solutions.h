// Block orders as JSON: {"NAME": {"order": [2, 0, 1], "score": S}}. One that pgoco wrote also has a
// checksum, and the fingerprint of its instance.
#ifndef PGOCO_FORMATS_SOLUTIONS_H
#define PGOCO_FORMATS_SOLUTIONS_H

#include "formats/instances.h"
#include "formats/json.h"
#include "solvers/blocks/solver.h"

// `solutions` has one for each instance.
const char *solutions_as_json(Job *job, InstanceList instances, const Solution *solutions);

// Reads one function's {"order": ...}, which was found for its dense instance, as an order of all
// the blocks of `function`. Fails if it is not one, or was found for another version of the
// function.
uint32_t *solution_read(Job *job, json_object *solution, const char *name, const Graph *function);

// Whole numbers in full; others to `digits` significant digits.
const char *score_text(Job *job, long double score, int digits);

#endif
