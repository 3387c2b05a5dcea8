#include "solvers/objectives/objective.h"

static const Objective *const OBJECTIVES[] = {&CPU_OBJECTIVE, &THESIS_OBJECTIVE};

const Objective *objective_at(uint32_t index) {
  return index < COUNT_OF(OBJECTIVES) ? OBJECTIVES[index] : NULL;
}

const char *objective_name(uint32_t index) {
  return objective_at(index) ? objective_at(index)->name : NULL;
}
