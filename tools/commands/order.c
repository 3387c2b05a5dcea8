// pgoco order: writes a file for lld's --symbol-ordering-file.
#include "binary_program.h"
#include "command.h"
#include "formats/call_text.h"
#include "output.h"
#include "solvers/functions/cost_model.h"
#include "solvers/functions/orderer.h"

typedef struct Table {
  Text text;
  CostModel model;
  double first_cost;
} Table;

static void add_row(Job *job, Table *table, const char *name, const uint64_t *addresses) {
  Cost cost = cost_at(job, &table->model, addresses);
  if (table->first_cost == 0)
    table->first_cost = cost_total(cost);
  text_add(job, &table->text, "%-8s %12.1f %12.1f %12.1f %+7.1f%% %14.0f\n", name, cost.lines,
           cost.pages, cost_total(cost),
           table->first_cost > 0 ? 100 * (cost_total(cost) / table->first_cost - 1) : 0,
           mean_call_distance(table->model.program, addresses));
}

// The table gives way to the order where that goes to the standard output.
static void order_and_report(Job *job, Call *call, const Program *program, uint32_t left_out) {
  Table table = {.model = cost_model_new(job, program)};
  text_add(job, &table.text, "%u functions, %u pairs of caller and callee",
           program->functions.count, program->calls.edge_count);
  if (left_out)
    text_add(job, &table.text, "; %u more left to lld, for want of a usable symbol", left_out);
  text_add(job, &table.text, "\n%-8s %12s %12s %12s %8s %14s\n", "order", "lines", "pages", "cost",
           "change", "call distance");
  add_row(job, &table, "present", program_present_addresses(job, program));

  const uint32_t *chosen = NULL;
  Options options = call->options;
  for (options.orderer = 0; orderer_name(options.orderer); options.orderer++) {
    bool is_chosen = options.orderer == call->options.orderer;
    if (!is_chosen && flag_given(call, "solver"))
      continue;
    const uint32_t *order = order_functions(job, program, &options);
    add_row(job, &table, orderer_name(options.orderer), program_addresses(job, program, order));
    chosen = is_chosen ? order : chosen;
  }
  emit(job, call, ordering_file(job, program, chosen));
  print_to(job, has_output_file(call) ? stdout : stderr, table.text.items);
}

static void order_binary(Job *job, Call *call, const File *file) {
  if (call->operand_count > 1)
    misuse(job, call, "of two files, the first is the graph and the second the binary");
  Binary binary = binary_read(job, file);
  uint32_t left_out = 0;
  Program program = program_of_binary(job, &binary, &left_out);
  order_and_report(job, call, &program, left_out);
}

static void order_text(Job *job, Call *call, const File *file) {
  if (file_starts_with(file, "PERFILE"))
    job_fail(job, "it is perf's raw data; give the output of 'perf script --no-demangle'");
  Program program = call_text_parse(job, file_text(job, file));
  uint32_t left_out = 0;
  if (call->operand_count > 1) {
    File linked = file_read(job, call->operands[1]);
    job_set_subject(job, linked.path);
    Binary binary = binary_read(job, &linked);
    program = program_within_binary(job, &program, &binary, &left_out);
  }
  program_finish(job, &program);
  order_and_report(job, call, &program, left_out);
}

static bool may_be_text(const File *file) {
  return !file_starts_with(file, "!<arch>\n");
}

static const InputKind KINDS[] = {
    {"a linked binary", is_elf, order_binary},
    {"a call graph or perf's stacks", may_be_text, order_text},
};

static void run(Job *job, Call *call) {
  run_by_kind(job, call, KINDS, COUNT_OF(KINDS));
}

const Command ORDER_COMMAND = {
    .name = "order",
    .operands = "BINARY | GRAPH [BINARY]",
    .summary = "order functions, as a file for -Wl,--symbol-ordering-file",
    .details =
        "BINARY was built with the plugin and a profile. GRAPH has lines of 'caller callee "
        "count',\n"
        "or is the output of 'perf script --no-demangle' with call stacks; a binary after it "
        "gives\n"
        "the sizes, which are otherwise 64 bytes. Without --solver, every method is scored.\n",
    .scope = FOR_ORDER,
    .least_operands = 1,
    .most_operands = 2,
    .run = run};
