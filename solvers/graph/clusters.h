// Disjoint sequences of nodes that can be joined end to end, for the greedy orderers.
//
// A cluster is named by one of its nodes, which `cluster_of` finds from any other.
#ifndef PGOCO_SOLVERS_GRAPH_CLUSTERS_H
#define PGOCO_SOLVERS_GRAPH_CLUSTERS_H

#include "solvers/graph/graph.h"

typedef struct Cluster {
  uint32_t head, tail;
  uint32_t length;
  double size;
  double heat;
} Cluster;

typedef struct Clusters {
  uint32_t node_count;
  uint32_t *parent;
  uint32_t *next; // NONE at a tail
  Cluster *at;    // by a cluster's name
} Clusters;

// Each node alone.
Clusters clusters_new(Job *job, const Graph *graph, const double *heat);

uint32_t cluster_of(Clusters *clusters, uint32_t node);

// Puts `second` after `first`, and returns the name of the whole: one of the two.
uint32_t clusters_join(Clusters *clusters, uint32_t first, uint32_t second);

void cluster_reverse(Clusters *clusters, uint32_t cluster);

static inline double cluster_density(const Cluster *cluster) {
  return cluster->heat / MAX(cluster->size, 1);
}

// All nodes: the cluster `leader`, unless that is NONE, then the others from the densest down.
uint32_t *clusters_by_density(Job *job, const Clusters *clusters, uint32_t leader);

#endif
