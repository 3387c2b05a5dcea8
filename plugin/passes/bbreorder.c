// opt -load-pass-plugin=libpgoco.so -passes='pgo-co-bbreorder<objective=thesis;seed=1>'
//
// Reorders the IR blocks of each hot function. The order survives at -O0 only: an optimising code
// generator places blocks anew, and there machine_layout.c does this job.
#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/passes/passes.h"
#include "solvers/blocks/solver.h"
#include "solvers/objectives/objective.h"
#include "support/ranking.h"
#include "support/text.h"

typedef struct Reordering {
  LLVMValueRef function;
  const Options *options;
  ProfileScale scale;
} Reordering;

static const uint32_t *solve(Job *job, Graph flow, const Reordering *task) {
  if (graph_max_count(&flow) < task->scale.hot_count)
    job_fail(job, "it is not hot");
  if (!objective_at(task->options->objective)->is_linear_arrangement) {
    flow.size = COPY(job, uint32_t, flow.size, flow.node_count);
    for (uint32_t block = 0; block < flow.node_count; block++)
      flow.size[block] *= BYTES_PER_INSTRUCTION;
  }
  uint64_t budget = budget_for_compile(&flow, task->options, heat_in_program(&flow, task->scale));
  Solution solution = solve_blocks(job, &flow, task->options, budget, NULL);
  if (solution.scores.after <= solution.scores.before)
    job_fail(job, "no order scores better than the present one");
  return solution.order;
}

static void reorder(Job *job, void *context) {
  const Reordering *task = context;
  require_optimisable(job, task->function, task->options);
  IrFunction ir = ir_function_read(job, task->function);
  Graph flow = ir_function_flow(job, &ir);
  const uint32_t *order = solve(job, flow, task);
  const char *remark =
      formatted(job, "reordered %u IR blocks; expected taken branches %.0f -> %.0f",
                flow.node_count, taken_branches(job, &flow, identity_order(job, flow.node_count)),
                taken_branches(job, &flow, order));
  ir_function_reorder(&ir, order);
  shim_remark(task->function, REMARK_DONE, "Reordered", remark);
}

bool reorder_ir_blocks(Job *job, const Unit *unit) {
  if (*unit->options.solution)
    return apply_stored_orders(job, unit);
  Reordering task = {.options = &unit->options, .scale = profile_scale(job, unit->module)};
  bool changed = false;
  FOR_UNIT_FUNCTIONS (function, unit) {
    task.function = function;
    PgocoError reason;
    if (LLVMIsDeclaration(task.function))
      continue;
    if (job_run(reorder, &task, &reason))
      changed = true;
    else
      remark_left_alone(task.function, &reason);
  }
  return changed;
}
