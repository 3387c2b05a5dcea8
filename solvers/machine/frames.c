// Starts from every block that needs no frame, and drops those that break a rule or do not pay
// until the rest agree.
#include "solvers/machine/frames.h"

#include "solvers/graph/frequency.h"
#include "solvers/machine/function.h"

// A longer loop spreads the price of a frame thin, and has a use for more registers.
static const double MAX_RUNS_PER_ENTRY = 8;

// Dropping blocks can make others unfit. A region that takes longer to settle is given up.
enum { MAX_ROUNDS = 32 };

typedef struct Planner {
  Job *job;
  const Graph *flow;
  const FrameFacts *facts;
  bool *is_allowed;
  FramePlan plan;
} Planner;

// Adds to `marks` every block of `within` that a path through `within` joins to a marked one.
static void spread(const Planner *planner, bool *marks, const bool *within, Direction direction) {
  const Graph *flow = planner->flow;
  IndexList pending = {0};
  for (uint32_t block = 0; block < flow->node_count; block++)
    if (marks[block])
      PUSH(planner->job, pending, block);
  while (pending.count) {
    uint32_t block = pending.items[--pending.count];
    for (uint32_t i = 0; i < graph_degree(flow, block); i++) {
      uint32_t other = edge_other_end(graph_incident(flow, block, i), block);
      bool is_onward = (i < graph_out_degree(flow, block)) == (direction == FORWARDS);
      if (is_onward && within[other] && !marks[other]) {
        marks[other] = true;
        PUSH(planner->job, pending, other);
      }
    }
  }
}

static bool *find_region(const Planner *planner) {
  uint32_t count = planner->flow->node_count;
  bool *can_return = NEW(planner->job, bool, count);
  for (uint32_t block = 0; block < count; block++)
    can_return[block] = planner->is_allowed[block] && planner->facts[block].returns;
  spread(planner, can_return, planner->is_allowed, BACKWARDS);
  bool *region = NEW(planner->job, bool, count);
  region[0] = can_return[0];
  spread(planner, region, can_return, FORWARDS);
  return region;
}

static bool may_run_with_frame(const FramePlan *plan, uint32_t block) {
  return !plan->is_frameless[block] || plan->has_twin[block];
}

static void draw_borders(Planner *planner) {
  const Graph *flow = planner->flow;
  uint32_t count = flow->node_count;
  FramePlan plan = {find_region(planner), NEW(planner->job, bool, count),
                    NEW(planner->job, bool, count), NEW(planner->job, bool, count)};
  const Edge *end = flow->edges + flow->edge_count;
  for (const Edge *edge = flow->edges; edge < end; edge++) {
    plan.has_twin[edge->to] |= !plan.is_frameless[edge->from] && plan.is_frameless[edge->to];
    plan.is_exit[edge->to] |= plan.is_frameless[edge->from] && !plan.is_frameless[edge->to];
  }
  spread(planner, plan.has_twin, plan.is_frameless, FORWARDS);
  for (const Edge *edge = flow->edges; edge < end; edge++)
    plan.has_gate[edge->to] |= plan.is_exit[edge->to] && may_run_with_frame(&plan, edge->from);
  planner->plan = plan;
}

static bool can_redirect(const FrameFacts *facts, const Edge *edge) {
  return !edge->indirect && facts[edge->from].has_plain_branch;
}

static bool breaks_a_rule(const Graph *flow, const FrameFacts *facts, const FramePlan *plan,
                          uint32_t block) {
  if (facts[block].needs_frame || (plan->has_twin[block] && (block == 0 || !facts[block].can_copy)))
    return true;
  FOR_IN_EDGES (edge, flow, block)
    if (may_run_with_frame(plan, edge->from) &&
        (!plan->has_twin[block] || !can_redirect(facts, edge)))
      return true;
  FOR_OUT_EDGES (edge, flow, block)
    if (!plan->is_frameless[edge->to] &&
        (!plan->is_exit[edge->to] || !facts[edge->to].can_follow_prologue ||
         (plan->has_gate[edge->to] && !can_redirect(facts, edge))))
      return true;
  return false;
}

static void count_runs(Planner *planner) {
  const Graph *flow = planner->flow;
  FramePlan *plan = &planner->plan;
  EdgeList edges = {0};
  for (const Edge *edge = flow->edges; edge < flow->edges + flow->edge_count; edge++)
    if (plan->is_frameless[edge->from])
      PUSH(planner->job, edges, *edge);
  Graph region = graph_build(planner->job,
                             (PgocoGraph){flow->node_count, flow->size, edges.count, edges.items});
  plan->count = flow_solve(planner->job, &region, flow->count[0]).count;
  for (uint32_t block = 0; block < flow->node_count; block++)
    if (plan->is_frameless[block] && planner->facts[block].returns)
      plan->returns += plan->count[block];
}

// A block's twin has its registers. If the twin runs more often and leads to calls, values would
// move in and out of the registers that calls keep, for the sake of the rarer case.
static bool does_not_pay(const Planner *planner, uint32_t block) {
  const Graph *flow = planner->flow;
  const FramePlan *plan = &planner->plan;
  if (plan->count[block] > MAX_RUNS_PER_ENTRY * flow->count[0] ||
      (plan->has_twin[block] && plan->count[block] < NEVER))
    return true;
  double framed = flow->count[block] - plan->count[block];
  FOR_OUT_EDGES (edge, flow, block)
    if (plan->has_twin[block] && plan->is_exit[edge->to] &&
        edge->weight * framed > plan->count[block] * flow->count[block] / 2)
      return true;
  return false;
}

static bool drop_unfit(Planner *planner) {
  bool dropped = false;
  for (uint32_t block = 0; block < planner->flow->node_count; block++)
    if (planner->plan.is_frameless[block] &&
        (breaks_a_rule(planner->flow, planner->facts, &planner->plan, block) ||
         does_not_pay(planner, block))) {
      planner->is_allowed[block] = false;
      dropped = true;
    }
  return dropped;
}

static void drop_coldest(Planner *planner) {
  const FramePlan *plan = &planner->plan;
  double least = plan->count[0];
  for (uint32_t block = 0; block < planner->flow->node_count; block++)
    if (plan->is_frameless[block])
      least = MIN(least, plan->count[block]);
  for (uint32_t block = 0; block < planner->flow->node_count; block++)
    if (plan->is_frameless[block] && plan->count[block] <= MAX(2 * least, NEVER))
      planner->is_allowed[block] = false;
}

FramePlan plan_frames(Job *job, const Graph *flow, const FrameFacts *facts, uint32_t prologue_size,
                      uint32_t max_growth) {
  Planner planner = {job, flow, facts, NEW(job, bool, flow->node_count)};
  for (uint32_t block = 0; block < flow->node_count; block++)
    planner.is_allowed[block] = !facts[block].needs_frame;
  for (uint32_t round = 1;; round++) {
    planner.is_allowed[0] &= round < MAX_ROUNDS;
    draw_borders(&planner);
    FramePlan *plan = &planner.plan;
    if (!plan->is_frameless[0])
      return *plan;
    count_runs(&planner);
    if (drop_unfit(&planner))
      continue;
    for (uint32_t block = 0; block < flow->node_count; block++)
      plan->growth +=
          plan->has_twin[block] * flow->size[block] + plan->is_exit[block] * prologue_size;
    if (plan->growth <= max_growth)
      return *plan;
    drop_coldest(&planner);
  }
}

void validate_frames(Job *job, const Graph *flow, const FrameFacts *facts, const FramePlan *plan) {
  bool is_sound = plan->is_frameless[0];
  for (uint32_t block = 0; block < flow->node_count; block++) {
    is_sound &= !plan->is_frameless[block] || !breaks_a_rule(flow, facts, plan, block);
    FOR_IN_EDGES (edge, flow, block)
      is_sound &=
          !plan->is_exit[block] || plan->has_gate[block] || !may_run_with_frame(plan, edge->from);
  }
  if (!is_sound)
    job_fail(job, "its plan broke a rule: each block has a frame on every path, or on none");
}
