#include "solvers/machine/frames.h"
#include "harness.h"
#include "solvers/graph/frequency.h"

typedef struct Case {
  Graph flow;
  FrameFacts *facts;
  FramePlan plan;
} Case;

static Case random_case(Job *job, Random *random, uint32_t max_growth) {
  Graph branches = random_branches(job, random, 2 + random_below(random, 20));
  Case each = {flow_solve(job, &branches, 1e6), NEW(job, FrameFacts, branches.node_count)};
  for (uint32_t block = 0; block < branches.node_count; block++)
    each.facts[block] = (FrameFacts){.needs_frame = random_below(random, 5) == 0,
                                     .returns = graph_out_degree(&branches, block) == 0,
                                     .has_plain_branch = random_below(random, 12) != 0,
                                     .can_copy = random_below(random, 12) != 0,
                                     .can_follow_prologue = random_below(random, 12) != 0};
  each.plan = plan_frames(job, &each.flow, each.facts, 3, max_growth);
  return each;
}

// Walks the function as the plan would leave it.
PROPERTY(a_path_makes_one_frame_before_it_needs_one, 500) {
  uint32_t max_growth = random_below(random, 2000);
  Case each = random_case(job, random, max_growth);
  const FramePlan *plan = &each.plan;
  CHECK(plan->growth <= max_growth);
  bool has_frame = !plan->is_frameless[0];
  for (uint32_t block = 0, step = 0; step < 100 && graph_out_degree(&each.flow, block); step++) {
    CHECK(has_frame || !each.facts[block].needs_frame);
    block =
        graph_incident(&each.flow, block, random_below(random, graph_out_degree(&each.flow, block)))
            ->to;
    if (has_frame) {
      CHECK(!plan->is_frameless[block] || plan->has_twin[block]);
      CHECK(!plan->is_exit[block] || plan->has_gate[block]);
    } else if (!plan->is_frameless[block]) {
      CHECK(plan->is_exit[block] && each.facts[block].can_follow_prologue);
      has_frame = true;
    }
  }
}

static void validate(Job *job, void *context) {
  const Case *each = context;
  validate_frames(job, &each->flow, each->facts, &each->plan);
}

// The entry (0) leads to the return (2), rarely by way of a call (1).
TEST(a_slow_path_rejoins_in_a_twin) {
  Edge edges[] = {{0, 1, 1}, {0, 2, 99}, {1, 2, 1}};
  Graph branches = graph_build(job, (PgocoGraph){3, (uint32_t[]){2, 2, 2}, 3, edges});
  FrameFacts facts[] = {{false, false, true, true, true},
                        {true, false, true, true, true},
                        {false, true, true, true, true}};
  Case each = {flow_solve(job, &branches, 100), facts};
  each.plan = plan_frames(job, &each.flow, facts, 3, 5);
  CHECK(each.plan.is_exit[1] && each.plan.has_twin[2] && is_close(each.plan.returns, 99, 100));
  CHECK(job_run(validate, &each, NULL));
  each.plan.has_twin[2] = false;
  CHECK(fails_with(validate, &each, "a frame on every path"));
  CHECK(!plan_frames(job, &each.flow, facts, 3, 4).is_frameless[0]);
}
