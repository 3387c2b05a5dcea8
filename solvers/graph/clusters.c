#include "solvers/graph/clusters.h"

#include "support/ranking.h"

#include <math.h>

Clusters clusters_new(Job *job, const Graph *graph, const double *heat) {
  uint32_t count = graph->node_count;
  Clusters clusters = {count, identity_order(job, count), NEW(job, uint32_t, count),
                       NEW(job, Cluster, count)};
  for (uint32_t node = 0; node < count; node++) {
    clusters.next[node] = NONE;
    clusters.at[node] = (Cluster){node, node, 1, graph->size[node], heat[node]};
  }
  return clusters;
}

uint32_t cluster_of(Clusters *clusters, uint32_t node) {
  uint32_t *parent = clusters->parent;
  while (parent[node] != node)
    node = parent[node] = parent[parent[node]];
  return node;
}

uint32_t clusters_join(Clusters *clusters, uint32_t first, uint32_t second) {
  Cluster a = clusters->at[first];
  Cluster b = clusters->at[second];
  uint32_t name = a.length >= b.length ? first : second;
  clusters->parent[first] = clusters->parent[second] = name;
  clusters->next[a.tail] = b.head;
  clusters->at[name] =
      (Cluster){a.head, b.tail, a.length + b.length, a.size + b.size, a.heat + b.heat};
  return name;
}

void cluster_reverse(Clusters *clusters, uint32_t cluster) {
  Cluster *at = &clusters->at[cluster];
  uint32_t previous = NONE;
  for (uint32_t node = at->head; node != NONE;) {
    uint32_t next = clusters->next[node];
    clusters->next[node] = previous;
    previous = node;
    node = next;
  }
  at->tail = at->head;
  at->head = previous;
}

uint32_t *clusters_by_density(Job *job, const Clusters *clusters, uint32_t leader) {
  Ranking ranking = {0};
  for (uint32_t node = 0; node < clusters->node_count; node++)
    if (clusters->parent[node] == node)
      PUSH(job, ranking, {node == leader ? INFINITY : cluster_density(&clusters->at[node]), node});
  ranking_sort(&ranking);

  uint32_t *order = NEW(job, uint32_t, clusters->node_count);
  uint32_t placed = 0;
  FOR_EACH (cluster, ranking)
    for (uint32_t node = clusters->at[cluster->index].head; node != NONE;
         node = clusters->next[node])
      order[placed++] = node;
  return order;
}
