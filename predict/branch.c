#include "predict/branch.h"

#include <math.h>
#include <string.h>

#define NAME(at, name) at "." #name,
#define SIDE_NAMES(at)                                                                             \
  SIDE_FEATURES(NAME, at) TALLY_FEATURES(NAME, at ".block") TALLY_FEATURES(NAME, at ".region")

// clang-format off
static const char *const NAMES[] = {
    SITE_FEATURES(NAME, "site") TALLY_FEATURES(NAME, "site.block") TALLY_FEATURES(NAME, "site.loop")
    TEST_FEATURES(NAME, "first") TEST_FEATURES(NAME, "second") "needs_both",
    OPERAND_FEATURES(NAME, "left") OPERAND_FEATURES(NAME, "right")
    SIDE_NAMES("own") SIDE_NAMES("other") CONTRAST_FEATURES(NAME, "contrast")};
// clang-format on

_Static_assert(COUNT_OF(NAMES) == FEATURE_COUNT, "every field of a Way has a name");

const char *feature_name(uint32_t index) {
  return index < FEATURE_COUNT ? NAMES[index] : NULL;
}

static float ratio(float own, float other) {
  return (1 + own) / (1 + other);
}

static Contrast contrast(const Way *way) {
  const Side *own = &way->own;
  const Side *other = &way->other;
  const Comparison *test = &way->condition.first;
  float direction = test->if_below - test->if_above;
  float step = way->condition.left.step;
  return (Contrast){.region_size = ratio(own->region.instructions, other->region.instructions),
                    .region_calls = ratio(own->region.calls, other->region.calls),
                    .region_stores = ratio(own->region.stores, other->region.stores),
                    .block_size = ratio(own->block.instructions, other->block.instructions),
                    .predecessors = ratio(own->predecessors, other->predecessors),
                    .loops_left = ratio(own->loops_left, other->loops_left),
                    .steps_to_return = ratio(own->steps_to_return, other->steps_to_return),
                    .steps_to_repeat = ratio(own->steps_to_repeat, other->steps_to_repeat),
                    .distance = fabsf(own->distance) - fabsf(other->distance),
                    .share_of_loop = own->region.instructions / (1 + way->site.loop.instructions),
                    .inequality = test->if_below + test->if_above - test->if_equal,
                    .direction = direction,
                    .direction_of_step = direction * (float)((step > 0) - (step < 0))};
}

void compare_ways(Branch *branch) {
  Way *ways = branch->ways.items;
  for (uint32_t i = 0; i < branch->ways.count; i++) {
    ways[i].other = ways[i == 0 && branch->ways.count > 1].own;
    ways[i].contrast = contrast(&ways[i]);
  }
}

void way_as_row(const Way *way, float row[FEATURE_COUNT]) {
  memcpy(row, way, sizeof *way);
}

void tally_add(Tally *sum, const Tally *part) {
#define ADD(at, name) sum->name += part->name;
  TALLY_FEATURES(ADD, )
}
