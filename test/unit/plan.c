#include "solvers/machine/plan.h"
#include "harness.h"
#include "solvers/graph/dispatch.h"
#include "solvers/graph/frequency.h"
#include "support/ranking.h"

static bool one_in(Random *random, uint32_t n) {
  return random_below(random, n) == 0;
}

static MachineCode random_code(Job *job, Random *random) {
  Graph branches = random_branches(job, random, 2 + random_below(random, 60));
  BlockFacts *facts = NEW(job, BlockFacts, branches.node_count);
  for (uint32_t block = 0; block < branches.node_count; block++)
    facts[block] = (BlockFacts){.is_landing_pad = one_in(random, 30),
                                .is_address_taken = one_in(random, 10),
                                .is_in_asm_goto = one_in(random, 20),
                                .has_code = !one_in(random, 4),
                                .has_epilogue = one_in(random, 10),
                                .has_plain_branch = !one_in(random, 8),
                                .can_copy = block > 0 && !one_in(random, 8),
                                .can_be_cold = !one_in(random, 10)};
  BlockFacts *prologue = &facts[random_below(random, branches.node_count)];
  prologue->has_prologue = true;
  prologue->can_copy = false;
  return (MachineCode){flow_solve(job, &branches, 1e6),
                       facts,
                       {.hot_count = 1000, .max_count = 1e7},
                       .can_split = true,
                       .prologue_must_lead = one_in(random, 2)};
}

static Plan plan_layout(Job *job, const MachineCode *code, const Options *options) {
  uint32_t (*const steps[])(Job *, Plan *) = {plan_order, plan_copies,   plan_order_of_copies,
                                              plan_split, plan_prologue, plan_alignment};
  Plan plan = plan_begin(job, code, options);
  for (uint32_t step = 0; step < COUNT_OF(steps); step++)
    steps[step](job, &plan);
  plan_finish(job, &plan);
  return plan;
}

// `plan_layout` runs the validator, and so fails this test, on a plan that breaks a rule.
PROPERTY(copies_keep_the_counts_of_their_originals, 300) {
  MachineCode code = random_code(job, random);
  Options options = options_default();
  Plan plan = plan_layout(job, &code, &options);
  uint32_t count = code.flow.node_count;
  double *runs = COPY(job, double, plan.flow.count, plan.flow.node_count);
  for (uint32_t i = plan.copies.count; i-- > 0;)
    runs[plan.copies.items[i].original] += runs[count + i];
  for (uint32_t block = 0; block < count; block++)
    CHECK(is_close(runs[block], code.flow.count[block], 1 + code.flow.count[block]));
  for (uint32_t at = plan.first_cold; at < plan.flow.node_count; at++)
    CHECK(plan.flow.count[plan.order[at]] < 4);
}

// A dispatch (1) with ten handlers (2 to 11) that go back to it, and an exit (12) that never ran.
static MachineCode interpreter(Job *job) {
  enum { BLOCKS = 13 };
  EdgeList edges = {0};
  PUSH(job, edges, {0, 1, 1});
  uint32_t *sizes = NEW(job, uint32_t, BLOCKS);
  BlockFacts *facts = NEW(job, BlockFacts, BLOCKS);
  for (uint32_t block = 0; block < BLOCKS; block++) {
    sizes[block] = block == 1 ? 10 : 50;
    facts[block] = (BlockFacts){.has_code = true,
                                .has_plain_branch = block != 1,
                                .has_indirect_jump = block == 1,
                                .can_copy = block > 0,
                                .can_be_cold = true};
    if (block >= 2)
      PUSH(job, edges, {1, block, block < 12 ? block : 0, true});
    if (block >= 2 && block < 12)
      PUSH(job, edges, {block, 1, 1});
  }
  Graph branches = graph_build(job, (PgocoGraph){BLOCKS, sizes, edges.count, edges.items});
  return (MachineCode){
      flow_solve(job, &branches, 1), facts, {.hot_count = 1000}, .can_split = true};
}

TEST(hot_handlers_get_their_own_dispatch) {
  MachineCode code = interpreter(job);
  Options options = options_default();
  Plan plan = plan_layout(job, &code, &options);
  CHECK(plan.copies.count == 9 && plan.taken_after < 2 && plan.taken_before > 1e5);
  CHECK(plan.first_cold == plan.flow.node_count - 1 && plan.order[plan.first_cold] == 12);
}

TEST(a_dispatch_is_known_by_its_shape_and_heat) {
  MachineCode code = interpreter(job);
  IndexList found = find_dispatches(job, &code.flow, 1000);
  CHECK(found.count == 1 && found.items[0] == 1);
  CHECK(find_dispatches(job, &code.flow, 1e12).count == 0);
  Graph no_way_back = graph_subset(job, &code.flow, (uint32_t[]){0, 2, 3, 4}, 4);
  CHECK(find_dispatches(job, &no_way_back, 1000).count == 0);
}

TEST(a_small_hot_loop_is_aligned_and_a_cold_one_is_not) {
  const Edge edges[] = {{0, 1, 1}, {1, 1, 999}, {1, 2, 1}};
  Graph branches =
      graph_build(job, (PgocoGraph){3, (uint32_t[]){9, 40, 9}, COUNT_OF(edges), edges});
  MachineCode code = {
      flow_solve(job, &branches, 100), NEW(job, BlockFacts, 3), {.hot_count = 1000}};
  Options options = options_default();
  CHECK(plan_layout(job, &code, &options).max_padding[1] == 39);
  code.scale.hot_count = 1e6;
  CHECK(plan_layout(job, &code, &options).max_padding[1] == 0);
}

typedef struct Case {
  MachineCode code;
  Plan plan;
} Case;

static void validate(Job *job, void *context) {
  Case *each = context;
  each->plan.code = &each->code;
  plan_validate(job, &each->plan);
}

// A sound plan, whose last two blocks are cold.
static Case sound_case(Job *job) {
  MachineCode code = interpreter(job);
  uint32_t count = code.flow.node_count;
  return (Case){code,
                {.flow = code.flow,
                 .facts = (BlockFacts *)code.facts,
                 .order = identity_order(job, count),
                 .first_cold = count - 2}};
}

#define CHECK_REFUSED(change, rule)                                                                \
  do {                                                                                             \
    Case broken = sound_case(job);                                                                 \
    change;                                                                                        \
    CHECK(fails_with(validate, &broken, rule));                                                    \
  } while (0)

TEST(the_validator_refuses_each_broken_rule) {
  Case sound = sound_case(job);
  CHECK(job_run(validate, &sound, NULL));
  CHECK_REFUSED(broken.plan.order[3] = 4, "placed once");
  CHECK_REFUSED((broken.plan.order[0] = 1, broken.plan.order[1] = 0), "entry stays first");
  CHECK_REFUSED(broken.code.can_split = false, "allow it are split");
  CHECK_REFUSED(broken.plan.facts[11].has_code = false, "opens with code");
  CHECK_REFUSED(broken.plan.facts[11].is_landing_pad = true, "opens with code");
  CHECK_REFUSED(broken.plan.facts[12].is_address_taken = true, "stay hot");
  CHECK_REFUSED(broken.plan.facts[12].is_in_asm_goto = true, "stay hot");
  CHECK_REFUSED(broken.plan.facts[12].can_be_cold = false, "stay hot");
  CHECK_REFUSED(broken.plan.facts[12].is_landing_pad = broken.plan.facts[5].is_landing_pad = true,
                "share one section");
  CHECK_REFUSED((broken.plan.first_cold = broken.plan.flow.node_count,
                 broken.code.prologue_must_lead = broken.plan.facts[5].has_prologue = true),
                "prologue leads");
  CHECK_REFUSED(PUSH(job, broken.plan.copies, {0, 2}), "allow it are copied");
  CHECK_REFUSED(PUSH(job, broken.plan.copies, {2, 1}), "plain branches");
}
