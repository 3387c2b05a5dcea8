#include "formats/solutions.h"

#include "formats/checksum.h"
#include "support/ranking.h"
#include "support/text.h"

#include <float.h>
#include <math.h>

const char *score_text(Job *job, long double score, int digits) {
  bool in_full =
      fabsl(score) < 0x1p64L && (score == floorl(score) || fabsl(score) >= powl(10, digits));
  return in_full ? formatted(job, "%.0Lf", score) : formatted(job, "%.*Lg", digits, score);
}

// Of the indices that the file holds: those from `first` on, counted from there.
static uint64_t checksum_of(const char *name, uint64_t fingerprint, const uint32_t *order,
                            uint32_t first, uint32_t count) {
  uint64_t checksum = checksum_with(checksum_of_name(name), fingerprint);
  for (uint32_t at = first; at < count; at++)
    checksum = checksum_with(checksum, order[at] - first);
  return checksum;
}

const char *solutions_as_json(Job *job, InstanceList instances, const Solution *solutions) {
  Text text = {0};
  text_add(job, &text, "{");
  for (uint32_t i = 0; i < instances.count; i++) {
    const Instance *instance = &instances.items[i];
    uint32_t first = first_stored_node(instance);
    text_add(job, &text, "%s%s: {\"order\": [", i ? ",\n " : "", json_quoted(job, instance->name));
    for (uint32_t at = first; at < instance->graph.node_count; at++)
      text_add(job, &text, "%s%u", at > first ? ", " : "", solutions[i].order[at] - first);
    uint64_t checksum = checksum_of(instance->name, instance->fingerprint, solutions[i].order,
                                    first, instance->graph.node_count);
    text_add(job, &text, "], \"score\": %s%s%s}",
             score_text(job, solutions[i].scores.after, DBL_DECIMAL_DIG),
             json_hash_member(job, "fingerprint", instance->fingerprint),
             json_checksum_member(job, checksum));
  }
  text_add(job, &text, "}\n");
  return text.items;
}

uint32_t *solution_read(Job *job, json_object *solution, const char *name, const Graph *function) {
  uint32_t block_count = function->node_count;
  json_require_object(job, solution, "it");
  json_object *stored = json_member(job, solution, "order");
  uint32_t length = json_length(job, stored, "\"order\"");
  if (length != block_count - 1)
    job_fail(job, "the order has %u blocks, but the function has %u after its entry", length,
             block_count - 1);
  uint32_t *order = NEW(job, uint32_t, block_count);
  for (uint32_t i = 0; i < length; i++)
    order[i + 1] = 1 + (uint32_t)json_count(job, json_object_array_get_idx(stored, i),
                                            "a block's index", length - 1);
  if (!is_permutation(job, order, block_count))
    job_fail(job, "the order names a block twice");
  uint64_t fingerprint = json_hash(job, solution, "fingerprint");
  json_verify_checksum(job, solution, checksum_of(name, fingerprint, order, 1, block_count));
  if (fingerprint && fingerprint != flow_fingerprint(function))
    job_fail(job, "it has changed since the order was found; extract and solve it again");
  return order;
}
