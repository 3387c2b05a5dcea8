#include "harness.h"
#include "phases/history.h"
#include "phases/line_up.h"
#include "phases/ordering.h"

// Code on which each of a few moves works once. Jump threading adds instructions, and pays only
// when the stock pipeline follows it; speculation pays when early-cse does.
typedef struct Toy {
  uint64_t size;
  bool has_run[MOVE_COUNT];
  bool has_copies, has_hoisted;
  unsigned traits;
} Toy;

static void toy_move(Toy *toy, MoveId move) {
  static const uint64_t GAINS[MOVE_COUNT] = {[SROA] = 10, [MERGEFUNC] = 30, [ADCE] = 5};
  if (!toy->has_run[move]) {
    toy->size -= GAINS[move];
    toy->size += move == JUMP_THREADING ? 20 : 0;
    toy->has_copies |= move == JUMP_THREADING;
    toy->has_hoisted |= move == SPECULATIVE_EXECUTION;
  }
  toy->has_run[move] = true;
  if (move == EARLY_CSE && toy->has_hoisted) {
    toy->size -= 3;
    toy->has_hoisted = false;
  }
  if (move == DEFAULT_OZ && toy->has_copies) {
    toy->size -= 27;
    toy->has_copies = false;
  }
}

static uint64_t toy_apply(Job *job, void *toy, MoveId move) {
  CHECK(move != IROUTLINER);
  toy_move(toy, move);
  return ((Toy *)toy)->size;
}

static uint64_t toy_try_out(Job *job, void *toy, MoveList moves) {
  Toy copy = *(Toy *)toy;
  FOR_EACH (move, moves)
    toy_apply(job, &copy, *move);
  return copy.size;
}

static unsigned toy_traits(Job *job, void *toy) {
  (void)job;
  return ((Toy *)toy)->traits;
}

static PhaseOrder order_toy(Job *job, unsigned traits, const char *settings) {
  Toy toy = {.size = 100, .traits = traits};
  Options options = options_parse(job, FOR_PHASES, settings);
  Subject subject = {&toy, toy.size, toy_apply, toy_try_out, toy_traits};
  PhaseOrder order = order_phases(job, &subject, &options);
  CHECK(order.size == toy.size);
  CHECK(order.size == toy_try_out(job, &(Toy){.size = 100}, order.steps));
  return order;
}

TEST(each_level_of_look_ahead_finds_what_the_one_before_cannot) {
  CHECK(order_toy(job, 0, "policy=search;lookahead=1").size == 55);
  CHECK(order_toy(job, 0, "policy=search;lookahead=2").size == 52);
  CHECK(order_toy(job, 0, "policy=search;lookahead=3").size == 45);
}

TEST(search_takes_the_first_last_or_best_improvement) {
  CHECK(order_toy(job, 0, "policy=search;steps=1;pick=first").size == 90);
  CHECK(order_toy(job, 0, "policy=search;steps=1;pick=last").size == 95);
  CHECK(order_toy(job, 0, "policy=search;steps=1;pick=best").size == 70);
}

TEST(predict_runs_a_pass_only_where_its_condition_holds) {
  CHECK(order_toy(job, 0, "policy=predict").size == 100);
  CHECK(order_toy(job, HAS_TWINS, "policy=predict").size == 70);
  PhaseOrder order = order_toy(job, HAS_STACK_SLOTS, "policy=predict");
  CHECK(order.size == 90 && order.steps_to_converge == 1 && order.steps.count > 1);
}

PROPERTY(alignment_keeps_each_sequence_in_order, 200) {
  IndexList sequences[4] = {0};
  for (uint32_t i = 0; i < COUNT_OF(sequences); i++)
    for (uint32_t left = random_below(random, 12); left > 0; left--)
      PUSH(job, sequences[i], random_below(random, 4));
  Alignment alignment = align_sequences(job, sequences, COUNT_OF(sequences));
  for (uint32_t i = 0; i < COUNT_OF(sequences); i++)
    for (uint32_t at = 0; at < sequences[i].count; at++) {
      const uint32_t *places = alignment.places[i];
      CHECK(alignment.columns.items[places[at]] == sequences[i].items[at]);
      CHECK(at == 0 || places[at] > places[at - 1]);
    }
}

TEST(alignment_shares_the_common_passes) {
  IndexList sequences[] = {{(uint32_t[]){0, 1, 1, 3}, 4}, {(uint32_t[]){0, 2, 3}, 3}};
  Alignment alignment = align_sequences(job, sequences, 2);
  CHECK(alignment.columns.count == 5 && alignment.places[1][2] == alignment.places[0][3]);
}

PROPERTY(clues_are_distinct_inputs_of_the_network, 50) {
  History history = {0};
  for (int step = 0; step < 300; step++) {
    uint32_t pass = random_below(random, KNOWN_PASS_COUNT);
    Clues clues;
    history_clues(&history, pass, &clues);
    bool is_seen[CLUE_COUNT] = {0};
    FOR_EACH (clue, clues) {
      CHECK(*clue < CLUE_COUNT && !is_seen[*clue]);
      is_seen[*clue] = true;
    }
    history_add(&history, pass, random_below(random, 2));
    CHECK(history.changers_since[pass] == 0);
  }
}
