// Each heuristic tells whether one way has some mark. It applies if just one of the two has.
#include "predict/heuristics.h"

static bool repeats_loop(const Way *way) {
  return way->own.is_back_edge > 0;
}

static bool leaves_loop(const Way *way) {
  return way->own.loops_left > 0 && way->other.is_back_edge == 0;
}

static bool needs_equality(const Way *way) {
  const Comparison *test = &way->condition.first;
  return way->condition.needs_both >= 0 && test->if_equal > 0 &&
         test->if_below + test->if_above == 0;
}

static bool finds_pointers_equal(const Way *way) {
  return way->condition.left.is_pointer > 0 && needs_equality(way);
}

// A number is seldom negative, and seldom equal to a given one. `x < 1` is LLVM's `x <= 0`.
static bool finds_unusual_number(const Way *way) {
  const Condition *condition = &way->condition;
  bool has_constant = condition->right.is_constant > 0;
  if (condition->left.is_pointer > 0)
    return false;
  if (needs_equality(way))
    return has_constant || condition->left.is_float > 0;
  return condition->needs_both >= 0 && has_constant && condition->first.is_signed > 0 &&
         condition->first.constant >= -1 && condition->first.constant <= 1 &&
         condition->first.if_below > 0 && condition->first.if_above == 0;
}

static bool is_avoidable(const Way *way) {
  return way->own.post_dominates == 0;
}

static bool calls(const Way *way) {
  return way->own.block.calls > 0 && is_avoidable(way);
}

static bool returns(const Way *way) {
  return way->own.returns > 0;
}

static bool stores(const Way *way) {
  return way->own.block.stores > 0 && is_avoidable(way);
}

static bool enters_loop(const Way *way) {
  return way->own.enters_loop > 0 && is_avoidable(way);
}

static bool is_guarded(const Way *way) {
  return way->own.uses_operand > 0 && is_avoidable(way);
}

static const struct {
  const char *name;
  bool (*marks)(const Way *way);
  double probability; // of the marked way
} HEURISTICS[] = {
    {"loop branch", repeats_loop, 0.88},
    {"loop exit", leaves_loop, 0.20},
    {"pointer", finds_pointers_equal, 0.40},
    {"call", calls, 0.22},
    {"opcode", finds_unusual_number, 0.16},
    {"return", returns, 0.28},
    {"store", stores, 0.45},
    {"loop header", enters_loop, 0.75},
    {"guard", is_guarded, 0.62},
};

const char *heuristic_name(uint32_t index) {
  return index < COUNT_OF(HEURISTICS) ? HEURISTICS[index].name : NULL;
}

static double opinion(uint32_t index, const Branch *branch) {
  bool first = HEURISTICS[index].marks(&branch->ways.items[0]);
  if (first == HEURISTICS[index].marks(&branch->ways.items[1]))
    return 0.5;
  return first ? HEURISTICS[index].probability : 1 - HEURISTICS[index].probability;
}

int heuristic_vote(uint32_t index, const Branch *branch) {
  double probability = opinion(index, branch);
  return (probability > 0.5) - (probability < 0.5);
}

double first_heuristic(const Branch *branch) {
  for (uint32_t i = 0; i < COUNT_OF(HEURISTICS); i++)
    if (heuristic_vote(i, branch))
      return opinion(i, branch);
  return 0.5;
}

// The loop branch heuristic, which comes first, is not combined with any other.
double combined_heuristics(const Branch *branch) {
  if (heuristic_vote(0, branch))
    return opinion(0, branch);
  double belief = 0.5;
  for (uint32_t i = 1; i < COUNT_OF(HEURISTICS); i++) {
    double evidence = opinion(i, branch);
    belief = belief * evidence / ((belief * evidence) + ((1 - belief) * (1 - evidence)));
  }
  return belief;
}
