// A branch as the predictors see it: a row of named numbers for each way that it can go.
//
// Model files carry a hash of these names. After any change here, train the models again.
#ifndef PGOCO_PREDICT_BRANCH_H
#define PGOCO_PREDICT_BRANCH_H

#include "support/job.h"

// What some stretch of code holds: a block, a loop, or all that only one edge leads to.
#define TALLY_FEATURES(X, at)                                                                      \
  X(at, instructions)                                                                              \
  X(at, loads)                                                                                     \
  X(at, stores)                                                                                    \
  X(at, arithmetic)                                                                                \
  X(at, branches)                                                                                  \
  X(at, loops)                                                                                     \
  X(at, calls)                                                                                     \
  X(at, indirect_calls)                                                                            \
  X(at, recursive_calls)                                                                           \
  X(at, external_calls)                                                                            \
  X(at, failing_calls) /* cold, never returning, or named like an error */                         \
  X(at, growing_calls) /* named like the refill of a buffer */                                     \
  X(at, heap_calls)                                                                                \
  X(at, output_calls)                                                                              \
  X(at, strings) /* constant data that is passed to calls */

// The place of the branch in its function.
#define SITE_FEATURES(X, at)                                                                       \
  X(at, ways)                                                                                      \
  X(at, predecessors)                                                                              \
  X(at, always_runs)                                                                               \
  X(at, loop_depth)                                                                                \
  X(at, loop_exits)                                                                                \
  X(at, is_header)                                                                                 \
  X(at, runs_every_trip)

// One side of a comparison.
#define OPERAND_FEATURES(X, at)                                                                    \
  X(at, bits)                                                                                      \
  X(at, uses)                                                                                      \
  X(at, is_pointer)                                                                                \
  X(at, is_float)                                                                                  \
  X(at, is_constant)                                                                               \
  X(at, is_argument)                                                                               \
  X(at, is_invariant)                                                                              \
  X(at, is_phi)                                                                                    \
  X(at, is_carried) /* from one trip of the loop to the next */                                    \
  X(at, step)                                                                                      \
  X(at, is_flag) /* a phi of constants, in this share */                                           \
  X(at, is_sum)                                                                                    \
  X(at, mask)                                                                                      \
  X(at, mask_bits)                                                                                 \
  X(at, is_load)                                                                                   \
  X(at, is_global)                                                                                 \
  X(at, is_element)                                                                                \
  X(at, is_field)                                                                                  \
  X(at, is_fixed_place) /* the same address on each trip */                                        \
  X(at, load_depth)                                                                                \
  X(at, is_call)                                                                                   \
  X(at, is_allocation)                                                                             \
  X(at, is_comparison) /* the result of strcmp or its like */

// A comparison, by the outcomes for which the branch goes this way.
#define TEST_FEATURES(X, at)                                                                       \
  X(at, if_below)                                                                                  \
  X(at, if_equal)                                                                                  \
  X(at, if_above)                                                                                  \
  X(at, is_signed)                                                                                 \
  X(at, constant)

// Where a way leads.
#define SIDE_FEATURES(X, at)                                                                       \
  X(at, successor)                                                                                 \
  X(at, cases)                                                                                     \
  X(at, distance) /* in blocks, as the front end wrote them */                                     \
  X(at, predecessors)                                                                              \
  X(at, is_back_edge)                                                                              \
  X(at, loops_left)                                                                                \
  X(at, enters_loop)                                                                               \
  X(at, post_dominates)                                                                            \
  X(at, leads_to_other)                                                                            \
  X(at, steps_to_return)                                                                           \
  X(at, steps_to_repeat)                                                                           \
  X(at, is_doomed) /* it can never return */                                                       \
  X(at, returns)                                                                                   \
  X(at, returns_constant)                                                                          \
  X(at, returned_constant)                                                                         \
  X(at, uses_operand)                                                                              \
  X(at, later_uses) /* in all that the way dominates */                                            \
  X(at, stores_to_operand)                                                                         \
  X(at, tests_operand)

// How a way differs from the other, which trees could only piece together from many tests.
#define CONTRAST_FEATURES(X, at)                                                                   \
  X(at, region_size)                                                                               \
  X(at, region_calls)                                                                              \
  X(at, region_stores)                                                                             \
  X(at, block_size)                                                                                \
  X(at, predecessors)                                                                              \
  X(at, loops_left)                                                                                \
  X(at, steps_to_return)                                                                           \
  X(at, steps_to_repeat)                                                                           \
  X(at, distance)                                                                                  \
  X(at, share_of_loop)                                                                             \
  X(at, inequality)                                                                                \
  X(at, direction)                                                                                 \
  X(at, direction_of_step)

#define FEATURE_FIELD(at, name) float name;

typedef struct Tally {
  TALLY_FEATURES(FEATURE_FIELD, )
} Tally;

typedef struct Site {
  SITE_FEATURES(FEATURE_FIELD, )
  Tally block, loop;
} Site;

typedef struct Operand {
  OPERAND_FEATURES(FEATURE_FIELD, )
} Operand;

typedef struct Comparison {
  TEST_FEATURES(FEATURE_FIELD, )
} Comparison;

typedef struct Condition {
  Comparison first, second; // the second of `a && b` or `a || b`
  float needs_both;         // 1 if this way needs both to hold, -1 if either
  Operand left, right;      // of the first
} Condition;

typedef struct Side {
  SIDE_FEATURES(FEATURE_FIELD, )
  Tally block, region;
} Side;

typedef struct Contrast {
  CONTRAST_FEATURES(FEATURE_FIELD, )
} Contrast;

typedef struct Way {
  Site site;
  Condition condition;
  Side own, other; // for a case of a switch, the other is the default
  Contrast contrast;
} Way;

enum { FEATURE_COUNT = sizeof(Way) / sizeof(float) };

// The statements before a two-way branch, and after each of its ways.
enum { PASSAGE_COUNT = 3, PASSAGE_MAX_STATEMENTS = 50 };

typedef struct Branch {
  LIST(Way) ways;
  bool is_switch;
  IndexList passages[PASSAGE_COUNT]; // only for a predictor that asks for them
} Branch;

// Null past the last feature.
const char *feature_name(uint32_t index);

// Fills in each way's `other` and `contrast` from the rest.
void compare_ways(Branch *branch);

void way_as_row(const Way *way, float row[FEATURE_COUNT]);

void tally_add(Tally *sum, const Tally *part);

#endif
