// pgoco extract: writes the functions of profiled IR as instances in the thesis's format.
#include "command.h"
#include "ir_input.h"
#include "output.h"
#include "selection.h"

// The functions that ran, have a name to store them by, and have blocks to order.
static InstanceList worth_solving(Job *job, InstanceList all) {
  InstanceList kept = {0};
  bool has_profile = false;
  FOR_EACH (instance, all) {
    has_profile |= !instance->lacks_profile;
    if (*instance->name && instance->graph.node_count > 1 && instance_heat(job, instance) > 0)
      PUSH(job, kept, *instance);
  }
  if (!has_profile)
    job_fail(job, "no function has a profile; compile with -fprofile-use");
  return kept;
}

// A function that was not asked for by name does not cost the user the others.
static InstanceList within_limit(Job *job, InstanceList chosen) {
  InstanceList kept = {0};
  FOR_EACH (instance, chosen) {
    uint32_t blocks = instance->graph.node_count - 1;
    if (blocks <= MAX_DENSE_BLOCKS) {
      PUSH(job, kept, *instance);
      continue;
    }
    const char *cause =
        formatted(job, "function '%s': %u blocks are over this format's limit of %d",
                  printable(job, instance->name), blocks, MAX_DENSE_BLOCKS);
    if (chosen.count == 1)
      job_fail(job, "%s", cause);
    warn(job, instance->path, formatted(job, "%s; it is left out", cause));
  }
  return kept;
}

static void extract(Job *job, Call *call, const File *file) {
  InstanceList instances = ir_instances(job, file);
  if (!*call->options.function)
    instances = worth_solving(job, instances);
  instances = within_limit(job, select_instances(job, instances, &call->options));
  emit(job, call, instances_as_dense(job, instances));
}

static void run(Job *job, Call *call) {
  run_by_kind(job, call, &(InputKind){"LLVM IR (.ll or .bc)", may_be_ir, extract}, 1);
}

const Command EXTRACT_COMMAND = {
    .name = "extract",
    .operands = "FILE",
    .summary = "write the functions of profiled LLVM IR as instances for 'pgoco solve'",
    .details = "Takes each function that ran and has more than one block. The format is the\n"
               "thesis's, which leaves the entry block out.\n",
    .scope = FOR_EXTRACT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run};
