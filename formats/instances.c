#include "formats/instances.h"

#include "formats/checksum.h"
#include "formats/json.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

static const char SPARSE_FORMAT[] = "pgoco-instances";
enum { SPARSE_VERSION = 1, LONGEST_NAME_SHOWN = 200 };

// Whole numbers are exact up to here in a weight, which is a double, and in a score, which is a
// long double.
static const uint64_t MAX_EXACT_WEIGHT = (1ULL << 53) - 1;
static const double MAX_EXACT_SCORE = 0x1p64;

static const double MAX_SPARSE_WEIGHT = 1e200;

void blame_function(Job *job, const char *path, const char *name) {
  job_set_subject(job, formatted(job, "%s: function '%.*s'", path, LONGEST_NAME_SHOWN, name));
}

// No order scores above all weight times all size. The entry takes no part.
static double score_bound(const Graph *graph) {
  double weight = 0;
  double size = 0;
  for (uint32_t node = 1; node < graph->node_count; node++) {
    weight += graph_weight_out(graph, node);
    size += graph->size[node];
  }
  return weight * size;
}

uint64_t flow_fingerprint(const Graph *graph) {
  uint64_t hash = graph->node_count;
  for (uint32_t node = 0; node < graph->node_count; node++)
    hash = checksum_with(hash, graph->size[node]);
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    hash = checksum_with(hash, pair_key(edge->from, edge->to));
  return hash;
}

// Of an instance as its file holds it.
static uint64_t checksum_of(const Instance *instance) {
  const Graph *graph = &instance->graph;
  uint64_t checksum = checksum_with(checksum_of_name(instance->name), instance->fingerprint);
  checksum = checksum_with(checksum, flow_fingerprint(graph));
  for (uint32_t node = 0; graph->count && node < graph->node_count; node++)
    checksum = checksum_with_real(checksum, graph->count[node]);
  for (uint32_t i = 0; i < graph->edge_count; i++)
    checksum = checksum_with_real(checksum, graph->edges[i].weight);
  return checksum;
}

// ---- Reading ----

// The sizes of the nodes from `first` on.
static uint32_t *read_sizes(Job *job, json_object *array, uint32_t first) {
  uint32_t count = (uint32_t)json_object_array_length(array);
  uint32_t *sizes = NEW(job, uint32_t, first + count);
  for (uint32_t i = 0; i < count; i++)
    sizes[first + i] =
        (uint32_t)json_count(job, json_object_array_get_idx(array, i), "a size", UINT32_MAX);
  return sizes;
}

static void read_row(Job *job, json_object *matrix, uint32_t from, uint32_t n, EdgeList *edges) {
  json_object *row = json_object_array_get_idx(matrix, from);
  uint32_t length = json_length(job, row, formatted(job, "row %u of \"c\"", from));
  if (length != n)
    job_fail(job, "row %u of \"c\" has %u numbers, but \"n\" is %u", from, length, n);
  const char *what = formatted(job, "a weight in row %u of \"c\"", from);
  for (uint32_t to = 0; to < n; to++) {
    uint64_t weight = json_count(job, json_object_array_get_idx(row, to), what, MAX_EXACT_WEIGHT);
    if (weight)
      PUSH(job, *edges, {from + 1, to + 1, (double)weight});
  }
}

static Graph read_dense(Job *job, json_object *function) {
  uint32_t n = (uint32_t)json_count(job, json_member(job, function, "n"), "\"n\"", UINT32_MAX);
  json_object *sizes = json_member(job, function, "s");
  json_object *matrix = json_member(job, function, "c");
  uint32_t size_count = json_length(job, sizes, "\"s\"");
  uint32_t row_count = json_length(job, matrix, "\"c\"");
  if (size_count != n || row_count != n)
    job_fail(job, "\"n\" is %u, but \"s\" has %u sizes and \"c\" has %u rows", n, size_count,
             row_count);
  EdgeList edges = {0};
  for (uint32_t from = 0; from < n; from++)
    read_row(job, matrix, from, n, &edges);
  Graph graph =
      graph_build(job, (PgocoGraph){n + 1, read_sizes(job, sizes, 1), edges.count, edges.items});
  if (score_bound(&graph) >= MAX_EXACT_SCORE)
    job_fail(job, "its numbers are too large for exact scores: all weight times all size must be "
                  "below 2^64");
  return graph;
}

static Edge read_edge(Job *job, json_object *triple) {
  if (json_length(job, triple, "an edge") != 3)
    job_fail(job, "an edge is not [from, to, weight]");
  Edge edge = {0};
  edge.from = (uint32_t)json_count(job, json_object_array_get_idx(triple, 0), "a source", NONE);
  edge.to = (uint32_t)json_count(job, json_object_array_get_idx(triple, 1), "a target", NONE);
  edge.weight = json_real(job, json_object_array_get_idx(triple, 2), "a weight", MAX_SPARSE_WEIGHT);
  return edge;
}

static Graph read_sparse(Job *job, json_object *function) {
  json_object *sizes = json_member(job, function, "sizes");
  json_object *counts = json_member(job, function, "counts");
  json_object *triples = json_member(job, function, "edges");
  uint32_t n = json_length(job, sizes, "\"sizes\"");
  if (json_length(job, counts, "\"counts\"") != n)
    job_fail(job, "\"sizes\" and \"counts\" differ in length");
  EdgeList edges = {0};
  for (uint32_t i = 0; i < json_length(job, triples, "\"edges\""); i++)
    PUSH(job, edges, read_edge(job, json_object_array_get_idx(triples, i)));
  Graph graph =
      graph_build(job, (PgocoGraph){n, read_sizes(job, sizes, 0), edges.count, edges.items});
  graph.count = NEW(job, double, n);
  for (uint32_t i = 0; i < n; i++)
    graph.count[i] =
        json_real(job, json_object_array_get_idx(counts, i), "a count", MAX_SPARSE_WEIGHT);
  return graph;
}

// Null for the dense form, in which "format" can only be the name of a function.
static json_object *sparse_functions(Job *job, json_object *root) {
  json_object *format = json_object_object_get(root, "format");
  if (!json_object_is_type(format, json_type_string))
    return NULL;
  if (strcmp(json_object_get_string(format), SPARSE_FORMAT) != 0)
    job_fail(job, "its \"format\" is not \"%s\"", SPARSE_FORMAT);
  uint64_t version = json_count(job, json_member(job, root, "version"), "\"version\"", UINT32_MAX);
  if (version != SPARSE_VERSION)
    job_fail(job, "it has version %u, and this pgoco reads version %d", (uint32_t)version,
             SPARSE_VERSION);
  json_object *functions = json_member(job, root, "functions");
  json_require_object(job, functions, "\"functions\"");
  return functions;
}

InstanceList instances_read(Job *job, const File *file) {
  json_object *root = json_read(job, file);
  json_object *sparse = sparse_functions(job, root);
  InstanceList instances = {0};
  json_object_object_foreach (sparse ? sparse : root, name, function) {
    blame_function(job, file->path, name);
    json_require_object(job, function, "it");
    Instance instance = {
        name, file->path, sparse ? read_sparse(job, function) : read_dense(job, function),
        .is_dense = !sparse, .fingerprint = json_hash(job, function, "fingerprint")};
    json_verify_checksum(job, function, checksum_of(&instance));
    PUSH(job, instances, instance);
  }
  job_set_subject(job, file->path);
  return instances;
}

// ---- Writing ----

// The power of two by which to scale the weights so that scores stay exact, even after rounding up.
static double exact_scale(const Graph *graph) {
  double heaviest = 0;
  for (uint32_t i = 0; i < graph->edge_count; i++)
    heaviest = MAX(heaviest, graph->edges[i].weight);
  double excess = MAX(score_bound(graph) / MAX_EXACT_SCORE, heaviest / (double)MAX_EXACT_WEIGHT);
  return excess < 0.5 ? 1 : ldexp(1, -ilogb(excess) - 2);
}

static void add_sizes(Job *job, Text *text, const Graph *graph, uint32_t first) {
  for (uint32_t node = first; node < graph->node_count; node++)
    text_add(job, text, "%s%u", node > first ? "," : "", graph->size[node]);
}

// What the dense form keeps of a graph: nothing of the entry, and whole weights.
static Graph dense_part(Job *job, const Graph *graph) {
  double scale = exact_scale(graph);
  uint32_t *sizes = COPY(job, uint32_t, graph->size, graph->node_count);
  sizes[0] = 0;
  EdgeList edges = {0};
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (edge->from > 0 && edge->to > 0 && round(edge->weight * scale) > 0)
      PUSH(job, edges, {edge->from, edge->to, round(edge->weight * scale)});
  return graph_build(job, (PgocoGraph){graph->node_count, sizes, edges.count, edges.items});
}

static void add_dense(Job *job, Text *text, Instance instance) {
  instance.graph = dense_part(job, &instance.graph);
  const Graph *graph = &instance.graph;
  text_add(job, text, "%s: {\"c\": [", json_quoted(job, instance.name));
  for (uint32_t from = 1; from < graph->node_count; from++) {
    text_add(job, text, "%s\n  [", from > 1 ? "," : "");
    for (uint32_t to = 1; to < graph->node_count; to++) {
      const Edge *edge = graph_edge(graph, from, to);
      text_add(job, text, "%s%lld", to > 1 ? "," : "", edge ? llround(edge->weight) : 0);
    }
    text_add(job, text, "]");
  }
  text_add(job, text, "],\n  \"s\": [");
  add_sizes(job, text, graph, 1);
  text_add(job, text, "], \"n\": %u%s%s}", graph->node_count - 1,
           json_hash_member(job, "fingerprint", instance.fingerprint),
           json_checksum_member(job, checksum_of(&instance)));
}

const char *instances_as_dense(Job *job, InstanceList instances) {
  Text text = {0};
  text_add(job, &text, "{");
  FOR_EACH (instance, instances) {
    text_add(job, &text, instance == instances.items ? "" : ",\n ");
    add_dense(job, &text, *instance);
  }
  text_add(job, &text, "}\n");
  return text.items;
}

const char *instance_as_sparse(Job *job, const char *name, const Graph *graph) {
  Instance stored = {name, .graph = *graph};
  stored.graph.count = graph_heat(job, graph);
  Text text = {0};
  text_add(job, &text, "{\"format\": \"%s\", \"version\": %d, \"functions\": {%s: {\n\"sizes\": [",
           SPARSE_FORMAT, SPARSE_VERSION, json_quoted(job, name));
  add_sizes(job, &text, graph, 0);
  text_add(job, &text, "],\n\"counts\": [");
  for (uint32_t node = 0; node < graph->node_count; node++)
    text_add(job, &text, "%s%.17g", node ? "," : "", stored.graph.count[node]);
  text_add(job, &text, "],\n\"edges\": [");
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    text_add(job, &text, "%s[%u,%u,%.17g]", edge > graph->edges ? "," : "", edge->from, edge->to,
             edge->weight);
  text_add(job, &text, "]%s}}}\n", json_checksum_member(job, checksum_of(&stored)));
  return text.items;
}
