// Lays out machine blocks after LLVM's own placement, where an order is final. The steps make a
// plan, solvers/machine/validate.c checks it, and only then is it carried out.
#include "plugin/subjects/layout.h"

#include "formats/record.h"
#include "plugin/ledger.h"
#include "plugin/settings.h"
#include "support/text.h"

// LLVM chose this for an order that is gone. More than this, the user asked for.
enum { USUAL_LOOP_ALIGNMENT = 16 };

typedef struct Attempt {
  Visit *visit;
  Outcome outcome; // should the job end now
} Attempt;

static const Edge *heaviest_edge(const Graph *flow, uint32_t block) {
  const Edge *heaviest = NULL;
  FOR_OUT_EDGES (edge, flow, block)
    if (edge->weight > (heaviest ? heaviest->weight : 0))
      heaviest = edge;
  return heaviest;
}

static double total_size(const Graph *flow) {
  double size = 0;
  for (uint32_t block = 0; block < flow->node_count; block++)
    size += flow->size[block];
  return size;
}

static void apply(ShimMachine *machine, const Plan *plan) {
  FOR_EACH (copy, plan->copies)
    shim_redirect(machine, copy->predecessor, copy->original,
                  shim_copy_block(machine, copy->original));
  if (plan->changes_order)
    shim_reorder(machine, plan->order, plan->first_cold);
  for (uint32_t block = 0; block < plan->flow.node_count; block++) {
    const Edge *likely = heaviest_edge(&plan->flow, block);
    if (likely)
      shim_jump_first_to(machine, block, likely->to);
    if (plan->max_padding && block > 0 && plan->facts[block].alignment <= USUAL_LOOP_ALIGNMENT)
      shim_align(machine, block, plan->max_padding[block] ? CACHE_LINE_BYTES : 1,
                 plan->max_padding[block]);
  }
}

static _Noreturn void keep(Job *job, Attempt *attempt, const char *reason) {
  attempt->outcome = OUTCOME_KEPT;
  job_fail(job, "%s", reason);
}

static void lay_out(Job *job, void *context) {
  Attempt *attempt = context;
  Visit *visit = attempt->visit;
  if (!admit_function(job, visit))
    return;
  attempt->outcome = OUTCOME_FAILED;
  MachineFacts facts = shim_machine_facts(visit->machine);
  if (facts.block_count == 1)
    keep(job, attempt, "it has one block");
  if (facts.has_funclets)
    job_fail(job, "it has funclets");

  MachineCode code = read_machine_code(job, visit->machine);
  Plan plan = plan_begin(job, &code, &visit->options);
  run_steps(job, visit, &plan);
  plan_finish(job, &plan);
  if (*visit->options.dump)
    dump_instance(visit->function, &plan, visit->options.dump);
  ledger_write(visit->function, LEDGER_TAKEN_BEFORE, plan.taken_before);
  if (!plan.changes_order && !visit->changes[STEP_ALIGN])
    keep(job, attempt, "no order scores better than the present one");

  const char *remark = formatted(
      job,
      "laid out %u blocks (%u copied, %u cold, %u aligned); expected taken branches %.0f -> %.0f",
      facts.block_count, plan.copies.count, plan.flow.node_count - plan.first_cold,
      visit->changes[STEP_ALIGN], plan.taken_before, plan.taken_after);
  apply(visit->machine, &plan);
  attempt->outcome = OUTCOME_LAID_OUT;
  ledger_write(visit->function, LEDGER_SIZE_BEFORE, total_size(&code.flow));
  ledger_write(visit->function, LEDGER_TAKEN_AFTER, plan.taken_after);
  report_steps(visit);
  shim_remark(visit->function, REMARK_DONE, "LaidOut", remark);
}

void visit_layout(Visit *visit) {
  Attempt attempt = {visit, OUTCOME_COUNT};
  PgocoError reason;
  if (!job_run(lay_out, &attempt, &reason))
    remark_left_alone(visit->function, &reason);
  if (attempt.outcome != OUTCOME_COUNT)
    ledger_write(visit->function, LEDGER_OUTCOME, attempt.outcome);
  visit->changed = attempt.outcome == OUTCOME_LAID_OUT;
}
