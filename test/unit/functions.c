#include "formats/call_text.h"
#include "formats/record.h"
#include "harness.h"
#include "solvers/functions/orderer.h"
#include "solvers/functions/refine.h"
#include "support/ranking.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

// With empty and huge functions, idle spans, mixed alignments, recursion and huge counts.
static Program random_program(Job *job, Random *random, uint32_t count) {
  Program program = {.origin = 16 * (uint64_t)random_below(random, 1000)};
  double most = random_below(random, 4) ? 1000 : 0x1p64;
  for (uint32_t index = 0; index < count; index++) {
    Function function = {.alignment = 4U << random_below(random, 5),
                         .entry_count = random_below(random, 100)};
    for (uint32_t spans = random_below(random, 4); spans > 0; spans--) {
      Span span = {random_below(random, random_below(random, 20) ? 100 : 6000),
                   random_below(random, 3) * most};
      PUSH(job, function.spans, span);
      function.size += span.size;
    }
    PUSH(job, program.functions, function);
  }
  for (uint32_t calls = random_below(random, 3 * count); calls > 0; calls--) {
    CallSite site = {.caller = random_below(random, count)};
    site.callee = random_below(random, count);
    site.offset = random_below(random, 200);
    site.count = floor(most * pow(random_fraction(random), 4));
    PUSH(job, program.sites, site);
  }
  program_finish(job, &program);
  return program;
}

static uint32_t *order_with(Job *job, const Program *program, const char *settings) {
  Options options = options_parse(job, FOR_ORDER_LIBRARY, settings);
  return order_functions(job, program, &options);
}

static bool orders_as(Job *job, const char *graph, const char *settings, const char *expected) {
  Program program = call_text_parse(job, formatted(job, "%s", graph));
  program_finish(job, &program);
  Text names = {0};
  const uint32_t *order = order_with(job, &program, settings);
  for (uint32_t at = 0; at < program.functions.count; at++)
    text_add(job, &names, "%s%s", at ? " " : "", program.functions.items[order[at]].name);
  return strcmp(text_string(&names), expected) == 0;
}

PROPERTY(sarsa_finds_the_papers_order_with_any_seed, 20) {
  CHECK(orders_as(job, "A B 100\nA C 40\nB C 30\nC D 90\nB E 60",
                  formatted(job, "solver=sarsa;seed=%u", random_below(random, 1000)), "A B E C D"));
}

TEST(sarsa_starts_at_main_or_else_at_the_heaviest_root_and_follows_reverse_arcs) {
  CHECK(orders_as(job, "x y 90\nmain y 1", "solver=sarsa", "main y x"));
  CHECK(orders_as(job, "z y 1\nx y 90", "solver=sarsa", "x y z"));
}

// The call from a to c is the only one between the clusters "a b" and "c d".
TEST(pettis_hansen_turns_clusters_and_adds_up_their_calls) {
  CHECK(orders_as(job, "a b 100\nc d 90\na c 10", "solver=ph", "d c a b"));
  CHECK(orders_as(job, "a b 100\na c 31\nb c 30\na d 50", "solver=ph", "c a b d"));
}

TEST(c3_does_not_grow_a_cluster_that_is_past_a_page) {
  const Edge edges[] = {{0, 2, 100}, {1, 3, 10}};
  uint32_t order[4];
  CHECK(pgoco_order_functions(&(PgocoGraph){4, (uint32_t[]){5000, 8, 8, 8}, 2, edges}, "solver=c3",
                              order, NULL, NULL));
  CHECK(memcmp(order, (uint32_t[]){2, 1, 3, 0}, sizeof order) == 0);
}

PROPERTY(every_orderer_repeats_a_permutation, 30) {
  Program program = random_program(job, random, 1 + random_below(random, 40));
  uint32_t count = program.functions.count;
  for (uint32_t orderer = 0; orderer_name(orderer); orderer++) {
    const char *settings = formatted(job, "solver=%s;effort=0.001", orderer_name(orderer));
    const uint32_t *order = order_with(job, &program, settings);
    CHECK(is_permutation(job, order, count));
    CHECK(memcmp(order, order_with(job, &program, settings), count * sizeof *order) == 0);
  }
}

PROPERTY(auto_costs_no_more_than_any_other_orderer, 60) {
  Program program = random_program(job, random, 1 + random_below(random, 200));
  CostModel model = cost_model_new(job, &program);
  Cost least = cost_of_order(job, &model, order_with(job, &program, "solver=auto;effort=0.001"));
  for (uint32_t orderer = 0; orderer_name(orderer); orderer++) {
    const char *settings = formatted(job, "solver=%s;effort=0.001", orderer_name(orderer));
    Cost cost = cost_of_order(job, &model, order_with(job, &program, settings));
    CHECK(cost_total(least) <= cost_total(cost));
  }
}

PROPERTY(the_cost_after_moves_equals_the_cost_from_scratch, 30) {
  Program program = random_program(job, random, 2 + random_below(random, 40));
  uint32_t count = program.functions.count;
  CostModel model = cost_model_new(job, &program);
  uint64_t *addresses = program_present_addresses(job, &program);
  cost_model_place(job, &model, addresses);
  for (uint32_t step = 0; step < 50; step++) {
    uint32_t function = 1 + random_below(random, count - 1);
    addresses[function] -= random_below(random, (uint32_t)(addresses[function] - addresses[0]));
    cost_model_take_out(&model, function);
    cost_model_put_in(&model, function, addresses[function]);
  }
  Cost exact = cost_at(job, &model, addresses);
  CHECK(is_close(model.cost.lines, exact.lines, 1e3 + exact.lines));
  CHECK(is_close(model.cost.pages, exact.pages, 1e3 + exact.pages));
}

// Eight families of one caller and seven callees, each of which fills a page, dealt out in turn.
TEST(local_search_gathers_the_functions_that_run_together) {
  enum { FAMILIES = 8, COUNT = FAMILIES * FAMILIES };
  Program program = {0};
  for (uint32_t index = 0; index < COUNT; index++) {
    PUSH(job, program.functions, {.size = PAGE_BYTES / FAMILIES, .entry_count = 1000});
    if (index >= FAMILIES)
      PUSH(job, program.sites, {index % FAMILIES, index, NONE, 1000});
  }
  program_finish(job, &program);
  CostModel model = cost_model_new(job, &program);
  const uint32_t *order = refine_order(job, &model, identity_order(job, COUNT), 1e7, 0);
  for (uint32_t at = 0; at < COUNT; at++)
    CHECK(order[at] % FAMILIES == order[at - at % FAMILIES] % FAMILIES);
}

static void order_every_way(Job *job, void *program) {
  for (uint32_t orderer = 0; orderer_name(orderer); orderer++)
    order_with(job, program, formatted(job, "solver=%s;effort=0.001", orderer_name(orderer)));
}

TEST(orderers_survive_any_failing_allocation) {
  Program program = random_program(job, random, 4);
  CHECK(fail_each_allocation(job, order_every_way, &program) > 0);
}

TEST(the_library_reports_scores_and_refuses_bad_graphs) {
  const Edge edges[] = {{0, 2, 1000}, {0, 3, 1}};
  const uint32_t sizes[] = {64, 8192, 64};
  uint32_t order[3];
  PgocoScores scores;
  PgocoError error;
  CHECK(pgoco_order_functions(&(PgocoGraph){3, sizes, 1, edges}, NULL, order, &scores, &error));
  CHECK(order[1] != 1 && scores.after > scores.before);
  CHECK(!pgoco_order_functions(&(PgocoGraph){3, sizes, 2, edges}, "", order, NULL, &error));
  CHECK(strstr(error.message, "there are 3 nodes"));
}

// ---- Formats ----

typedef LIST(unsigned char) Bytes;

static const Addresses AT_ADDRESS_1 = {(const unsigned char[16]){[0] = 1, [8] = 1}, 16};

// As an assembler and a linker would, for the first function of a binary.
static Bytes assembled(Job *job, const Record *record) {
  Bytes bytes = {0};
  for (uint32_t i = 0; i < 9; i++)
    PUSH(job, bytes, i == 0 ? 3 : 0);
  for (const char *at = record_assembly(job, record, "f"); (at = strchr(at, '\\'));)
    PUSH(job, bytes, (unsigned char)strtoul(++at, NULL, 8));
  return bytes;
}

static void parse_records(Job *job, void *context) {
  const Bytes *bytes = context;
  records_parse(job, bytes->items, bytes->count, &AT_ADDRESS_1, &(RecordList){0});
}

PROPERTY(a_record_reads_back_and_damage_to_its_numbers_is_found, 300) {
  Record record = {.outcome = OUTCOME_KEPT,
                   .profile_key = random_bits(random),
                   .alignment = 64,
                   .entry_count = 0x1p70};
  PUSH(job, record.spans, {random_below(random, 1000), 0.2});
  PUSH(job, record.calls, {random_bits(random), true, 7, 1000});
  PUSH(job, record.steps, {step_key("split"), 3});
  record.taken_before = 9;
  record.taken_after = 4;
  Bytes bytes = assembled(job, &record);
  RecordList read = {0};
  records_parse(job, bytes.items, bytes.count, &AT_ADDRESS_1, &read);
  CHECK(read.count == 1 && read.items->profile_key == record.profile_key);
  CHECK(read.items->entry_count == 0x1p62 && read.items->spans.items->count == 1);
  CHECK(read.items->calls.items->callee == record.calls.items->callee);
  CHECK(read.items->steps.items->key == step_key("split") && read.items->steps.items->count == 3);
  CHECK(read.items->taken_before == 9 && read.items->taken_after == 4);

  uint32_t at = 1 + random_below(random, bytes.count - 1);
  if (random_below(random, 4))
    bytes.items[at] ^= 1 + random_below(random, 255);
  else
    bytes.count = at;
  CHECK(fails_with(parse_records, &bytes, "is damaged"));
}

static void parse_and_order(Job *job, void *text) {
  job_set_subject(job, "text");
  Program program = call_text_parse(job, text);
  program_finish(job, &program);
  job_set_subject(job, NULL);
  CHECK(is_permutation(job, order_with(job, &program, "solver=ph"), program.functions.count));
  FOR_EACH (function, program.functions)
    CHECK(fits_ordering_file(function->name));
}

PROPERTY(any_text_is_ordered_or_refused, 2000) {
  static const char *const PIECES[] = {"a b 1\n",
                                       "b c 18446744073709551615\r\n",
                                       "x 1.000000: \n",
                                       "\t1f f+0x1 (/p)\n",
                                       "2e g (/p)\n",
                                       "a",
                                       " ",
                                       "\n",
                                       "\r",
                                       "\v",
                                       "#",
                                       "7",
                                       "(",
                                       ")",
                                       "+0x",
                                       "[",
                                       "\xff",
                                       " (inlined)",
                                       "."};
  Text text = {0};
  for (uint32_t left = 1 + random_below(random, 8); left > 0; left--)
    text_add(job, &text, "%s", PIECES[random_below(random, COUNT_OF(PIECES))]);
  PgocoError error;
  CHECK(job_run(parse_and_order, text.items, &error) || strstr(error.message, "text: "));
}
