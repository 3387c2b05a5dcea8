#include "formats/pass_log.h"
#include "formats/solutions.h"
#include "harness.h"
#include "solvers/graph/frequency.h"
#include "support/ranking.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

static File file_of(Job *job, const char *text) {
  return (File){"in.json", string_copy(job, text, strlen(text)), strlen(text)};
}

static InstanceList random_instance(Job *job, Random *random) {
  Graph branches = random_branches(job, random, 2 + random_below(random, 8));
  double entries = pow(10, random_below(random, 20));
  InstanceList list = {0};
  PUSH(job, list, {"a \"b\"\n\\", "in.ll", flow_solve(job, &branches, entries)});
  return list;
}

PROPERTY(the_sparse_form_keeps_every_number, 50) {
  const Instance *before = random_instance(job, random).items;
  File file = file_of(job, instance_as_sparse(job, before->name, &before->graph));
  const Instance *after = instances_read(job, &file).items;
  CHECK(strcmp(after->name, before->name) == 0);
  CHECK(after->graph.node_count == before->graph.node_count);
  CHECK(after->graph.edge_count == before->graph.edge_count);
  for (uint32_t node = 0; node < before->graph.node_count; node++) {
    CHECK(after->graph.size[node] == before->graph.size[node]);
    CHECK(after->graph.count[node] == before->graph.count[node]);
    FOR_OUT_EDGES (edge, &before->graph, node)
      CHECK(graph_edge(&after->graph, node, edge->to)->weight == edge->weight);
  }
}

PROPERTY(the_dense_form_is_readable_however_large_the_counts, 50) {
  InstanceList before = random_instance(job, random);
  File file = file_of(job, instances_as_dense(job, before));
  const Graph *after = &instances_read(job, &file).items->graph;
  CHECK(after->node_count == before.items->graph.node_count);
  for (const Edge *edge = after->edges; edge < after->edges + after->edge_count; edge++)
    CHECK(edge->weight <= round(graph_edge(&before.items->graph, edge->from, edge->to)->weight));
}

// Replaces a few short runs of bytes, or cuts the text off.
static File damaged(Job *job, Random *random, const char *text) {
  static const char *const PIECES[] = {
      "",   "0",    "1",     "7",  "-",   ",",    "[",     "]",          "{",
      "}",  "\"",   "[],",   ".5", "NaN", "null", "1e999", "4294967295", "99999999999999999999",
      "\\", "\xff", "1e199", ":"};
  for (uint32_t edits = 1 + random_below(random, 2); edits; edits--) {
    uint32_t length = (uint32_t)strlen(text);
    uint32_t at = random_below(random, length + 1);
    uint32_t end = random_below(random, 20) ? at + random_below(random, 3) : length;
    text = formatted(job, "%.*s%s%s", (int)at, text, PIECES[random_below(random, COUNT_OF(PIECES))],
                     text + MIN(end, length));
  }
  return file_of(job, text);
}

static void read_and_solve(Job *job, void *file) {
  InstanceList instances = instances_read(job, file);
  FOR_EACH (instance, instances) {
    Options options = options_default();
    options.objective = instance->is_dense;
    Solution solution = solve_blocks(job, &instance->graph, &options, 500, NULL);
    job_set_subject(job, NULL);
    CHECK(is_permutation(job, solution.order, instance->graph.node_count));
    CHECK(isfinite(solution.scores.after));
  }
}

static void read_order(Job *job, void *file) {
  Graph function = graph_build(job, (PgocoGraph){4, (uint32_t[]){1, 1, 1, 1}});
  const uint32_t *order =
      solution_read(job, json_member(job, json_read(job, file), "f"), "f", &function);
  job_set_subject(job, NULL);
  CHECK(is_permutation(job, order, 4) && order[0] == 0);
}

static void check_works_or_names_the_file(Job *job, void (*work)(Job *, void *), File file) {
  PgocoError error;
  if (!job_run(work, &file, &error) && !strstr(error.message, file.path))
    job_fail(job, "%s", error.message);
}

PROPERTY(damaged_files_are_read_or_refused_by_name, 2000) {
  InstanceList list = random_instance(job, random);
  const char *sparse = instance_as_sparse(job, "f", &list.items->graph);
  const char *dense = instances_as_dense(job, list);
  const char *orders = "{\"f\": {\"order\": [2, 0, 1], \"score\": 5}}";
  check_works_or_names_the_file(job, read_and_solve, damaged(job, random, sparse));
  check_works_or_names_the_file(job, read_and_solve, damaged(job, random, dense));
  check_works_or_names_the_file(job, read_order, damaged(job, random, orders));
}

TEST(printable_text_is_valid_utf8_without_controls) {
  CHECK(strcmp(printable(job, "a\033[1m\n\xc3\xb3\xff\xc0\x80\xed\xa0\x80\xe2\x82"),
               "a?[1m?\xc3\xb3????????") == 0);
}

static void read_pass_log(Job *job, void *file) {
  job_set_subject(job, ((const File *)file)->path);
  PassLog log = pass_log_read(job, file);
  job_set_subject(job, NULL);
  FOR_EACH (function, log.functions)
    FOR_EACH (run, function->runs) {
      CHECK(run->pass < log.passes.count && pass_result_name(run->result));
      for (uint32_t i = 0; i < log.features.count; i++)
        CHECK(run->features[i] != NONE);
    }
}

PROPERTY(damaged_pass_logs_are_read_or_refused_by_name, 2000) {
  const char *log =
      "pgoco-pass-log\t1\nfeatures\ta\tb\nfunction\t0\tf\npass\t0\tsroa\tchanged\t1\t2\n"
      "ask\t0\t3\npass\t0\tgvn\tskipped\n";
  check_works_or_names_the_file(job, read_pass_log,
                                damaged(job, random, formatted(job, "%s%s", log, log)));
}
