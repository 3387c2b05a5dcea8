#include "phases/ordering.h"

typedef struct Steps {
  const MoveId *moves;
  uint32_t count;
} Steps;

#define STEPS(array) {array, COUNT_OF(array)}

// The steps taken so far.
typedef struct Walk {
  const Subject *subject;
  const Options *options;
  bool counts_bytes;
  PhaseOrder order;
} Walk;

static bool is_allowed(const Walk *walk, MoveId move) {
  return (move != IROUTLINER || walk->options->outline) &&
         !(walk->counts_bytes && move_at(move)->costs_bytes);
}

static void take(Job *job, Walk *walk, MoveId move) {
  if (!is_allowed(walk, move))
    return;
  uint64_t size = walk->subject->apply(job, walk->subject->code, move);
  PUSH(job, walk->order.steps, move);
  if (size != walk->order.size)
    walk->order.steps_to_converge = walk->order.steps.count;
  walk->order.size = size;
}

static void take_all(Job *job, Walk *walk, Steps steps) {
  for (uint32_t i = 0; i < steps.count; i++)
    take(job, walk, steps.moves[i]);
}

static bool may_go_on(const Walk *walk) {
  return walk->order.steps.count < walk->options->steps;
}

static bool has_traits(Job *job, const Walk *walk, unsigned traits) {
  return (walk->subject->traits(job, walk->subject->code) & traits) == traits;
}

// ---- manual and fixed ----

// Merging and outlining come before the inliner, which makes like code unlike.
static const MoveId MANUAL[] = {MERGEFUNC,  SROA,        EARLY_CSE,   INSTCOMBINE, SIMPLIFYCFG,
                                GVN_HOIST,  GVN_SINK,    INSTCOMBINE, SIMPLIFYCFG, MERGEFUNC,
                                IROUTLINER, DEFAULT_OZ,  GVN_HOIST,   GVN_SINK,    SLP_VECTORIZER,
                                EARLY_CSE,  INSTCOMBINE, SIMPLIFYCFG, MERGEFUNC};

static const MoveId FIXED[] = {
#include "fixed_order.inc"
};

// ---- search ----

// A move is judged by the size after it and after its level's sequel. So the second level finds the
// moves that leave dead code, and the third those that open up work for the whole optimiser.
static const MoveId CLEAN_UP[] = {EARLY_CSE, INSTCOMBINE, SIMPLIFYCFG};
static const MoveId OPTIMISE[] = {DEFAULT_OZ, EARLY_CSE, INSTCOMBINE, SIMPLIFYCFG};
static const Steps SEQUELS[] = {{0}, STEPS(CLEAN_UP), STEPS(OPTIMISE)};

static uint64_t size_after(Job *job, const Walk *walk, MoveId move, Steps sequel) {
  MoveList moves = {0};
  PUSH(job, moves, move);
  for (uint32_t i = 0; i < sequel.count; i++)
    PUSH(job, moves, sequel.moves[i]);
  return walk->subject->try_out(job, walk->subject->code, moves);
}

// MOVE_COUNT if no move gets below `bound`.
static MoveId pick_move(Job *job, const Walk *walk, Steps sequel, uint64_t *bound) {
  MoveId picked = MOVE_COUNT;
  for (uint32_t i = 0; i < MOVE_COUNT; i++) {
    MoveId move = walk->options->pick == PICK_LAST ? MOVE_COUNT - 1 - i : i;
    // As a move, the stock pipeline would always win the first step, and bar the orders that beat
    // it.
    if (move == DEFAULT_OZ || !is_allowed(walk, move))
      continue;
    uint64_t size = size_after(job, walk, move, sequel);
    if (size >= *bound)
      continue;
    *bound = size;
    picked = move;
    if (walk->options->pick != PICK_BEST)
      break;
  }
  return picked;
}

static void climb(Job *job, Walk *walk) {
  uint64_t bound = walk->order.size;
  for (uint32_t level = 0; level < walk->options->lookahead && may_go_on(walk);) {
    MoveId move = pick_move(job, walk, SEQUELS[level], &bound);
    if (move == MOVE_COUNT) {
      level++;
      continue;
    }
    take(job, walk, move);
    take_all(job, walk, SEQUELS[level]);
    level = 0;
  }
}

// The stock pipeline runs in any case. It honours always_inline, and finds tail calls and calling
// conventions, which save bytes but no instruction.
static void search(Job *job, Walk *walk) {
  climb(job, walk);
  FOR_EACH (move, walk->order.steps)
    if (*move == DEFAULT_OZ)
      return;
  take(job, walk, DEFAULT_OZ);
  climb(job, walk);
}

// ---- predict ----

static void take_if_promising(Job *job, Walk *walk, MoveId id) {
  const PhaseMove *move = move_at(id);
  if (may_go_on(walk) && (!move->condition || has_traits(job, walk, move->condition)))
    take(job, walk, id);
}

// Repeats the promising moves until the size stops falling. One that gains nothing although its
// condition holds is not run again.
static void repeat_while_shrinking(Job *job, Walk *walk) {
  bool is_spent[MOVE_COUNT] = {0};
  for (uint64_t before = UINT64_MAX; walk->order.size < before;) {
    before = walk->order.size;
    for (MoveId id = 0; id < MOVE_COUNT; id++) {
      if (is_spent[id] || (move_at(id)->role != SHRINKS && move_at(id)->role != TIDIES))
        continue;
      uint64_t size = walk->order.size;
      take_if_promising(job, walk, id);
      is_spent[id] = move_at(id)->role == SHRINKS && walk->order.size >= size;
    }
  }
}

static void predict(Job *job, Walk *walk) {
  for (MoveId id = 0; id < MOVE_COUNT; id++)
    if (move_at(id)->role != GAMBLES)
      take_if_promising(job, walk, id);
  repeat_while_shrinking(job, walk);
}

// ---- The policies ----

const char *policy_name(uint32_t index) {
  static const char *const NAMES[] = {"predict", "manual", "search", "fixed"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

const char *pick_name(uint32_t index) {
  static const char *const NAMES[] = {"best", "first", "last"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

PhaseOrder order_phases(Job *job, const Subject *subject, const Options *options) {
  Walk walk = {subject, options, .order.size = subject->size};
  // Only a stock pipeline lowers coroutines, and no other move may see them before that.
  if (has_traits(job, &walk, HAS_UNSPLIT_COROUTINES))
    take(job, &walk, DEFAULT_OZ);
  switch ((Policy)options->policy) {
  case POLICY_PREDICT:
    predict(job, &walk);
    break;
  case POLICY_MANUAL:
    take_all(job, &walk, (Steps)STEPS(MANUAL));
    break;
  case POLICY_SEARCH:
    search(job, &walk);
    break;
  case POLICY_FIXED:
    take_all(job, &walk, (Steps)STEPS(FIXED));
    break;
  }
  return walk.order;
}

PhaseOrder order_last_phases(Job *job, const Subject *subject, const Options *options) {
  Walk walk = {subject, options, .counts_bytes = true, .order.size = subject->size};
  repeat_while_shrinking(job, &walk);
  return walk.order;
}
