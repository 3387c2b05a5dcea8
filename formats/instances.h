// Block-ordering problems as JSON, in two forms. docs/tool.md describes both.
//
// The dense form is the thesis's: a matrix of whole numbers for the blocks after the entry. The
// sparse form lists edges, includes the entry, and carries a version.
#ifndef PGOCO_FORMATS_INSTANCES_H
#define PGOCO_FORMATS_INSTANCES_H

#include "solvers/graph/graph.h"
#include "support/file.h"

enum { MAX_DENSE_BLOCKS = 4096 };

typedef struct Instance {
  const char *name;
  const char *path; // of the file that it came from
  Graph graph;
  bool is_dense; // node 0 is then a stand-in for the entry, with no size and no edges
  bool lacks_profile;
  uint64_t fingerprint; // of the IR function that it came from; zero if that is not known
} Instance;

typedef LIST(Instance) InstanceList;

InstanceList instances_read(Job *job, const File *file);

// Counts are rounded, and scaled down if a score could otherwise be inexact.
const char *instances_as_dense(Job *job, InstanceList instances);

const char *instance_as_sparse(Job *job, const char *name, const Graph *graph);

// Tells one version of a function from another, by its blocks' sizes and the edges between them.
// The profile takes no part.
uint64_t flow_fingerprint(const Graph *graph);

// Failures from now on name the file and the function.
void blame_function(Job *job, const char *path, const char *name);

// The first node that the instance's file holds. Files number their blocks from there.
static inline uint32_t first_stored_node(const Instance *instance) {
  return instance->is_dense ? 1 : 0;
}

#endif
