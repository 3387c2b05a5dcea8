// "Closest is best", after Pettis and Hansen. The two clusters with the most calls between them
// merge, turned so that the most frequent of those calls join their touching ends, until no calls
// are left between clusters.
//
// All calls between two clusters form one bundle. A merge moves the bundles of the shorter cluster
// and turns only that one, so each function takes part in at most log n moves.
#include "solvers/functions/orderer.h"
#include "solvers/graph/clusters.h"
#include "support/map.h"
#include "support/ranking.h"

typedef struct Bundle {
  uint32_t ends[2]; // a function in each cluster
  uint32_t next[2]; // in each cluster's list; see `Merger.first`
  double weight;    // zero once it is part of another bundle
} Bundle;

typedef struct Merger {
  Job *job;
  const Graph *calls;
  Clusters clusters;
  Bundle *bundles;
  uint32_t *first; // by cluster: twice a bundle's index, plus the side that the cluster is on
  Map by_clusters;
  Ranking heap; // an entry whose key is no longer its bundle's weight is stale
} Merger;

// Files the bundle under `own`, the cluster on its `side`, and `other`. If they already have a
// bundle, that takes over its weight.
static void file_bundle(Merger *merger, uint32_t index, uint32_t side, uint32_t own,
                        uint32_t other) {
  Bundle *bundle = &merger->bundles[index];
  uint32_t filed = map_intern(merger->job, &merger->by_clusters,
                              pair_key(MIN(own, other), MAX(own, other)), index);
  if (filed == index) {
    bundle->next[side] = merger->first[own];
    merger->first[own] = 2 * index + side;
  } else {
    merger->bundles[filed].weight += bundle->weight;
    bundle->weight = 0;
    heap_push(merger->job, &merger->heap, merger->bundles[filed].weight, filed);
  }
}

static void move_bundles(Merger *merger, uint32_t from, uint32_t to) {
  for (uint32_t link = merger->first[from], next = 0; link != NONE; link = next) {
    uint32_t side = link % 2;
    const Bundle *bundle = &merger->bundles[link / 2];
    next = bundle->next[side];
    uint32_t other = cluster_of(&merger->clusters, bundle->ends[!side]);
    if (bundle->weight > 0 && other != to)
      file_bundle(merger, link / 2, side, to, other);
  }
}

static double calls_between(const Graph *calls, uint32_t a, uint32_t b) {
  const Edge *there = graph_edge(calls, a, b);
  const Edge *back = graph_edge(calls, b, a);
  return (there ? there->weight : 0) + (back ? back->weight : 0);
}

static void merge(Merger *merger, uint32_t a, uint32_t b) {
  Clusters *clusters = &merger->clusters;
  uint32_t longer = clusters->at[a].length >= clusters->at[b].length ? a : b;
  uint32_t shorter = longer == a ? b : a;
  Cluster big = clusters->at[longer];
  Cluster small = clusters->at[shorter];
  const struct {
    uint32_t left, right;
    bool leads, is_turned;
  } seams[] = {{big.tail, small.head, false, false},
               {small.tail, big.head, true, false},
               {big.tail, small.tail, false, true},
               {small.head, big.head, true, true}};
  uint32_t best = 0;
  for (uint32_t i = 1; i < COUNT_OF(seams); i++)
    if (calls_between(merger->calls, seams[i].left, seams[i].right) >
        calls_between(merger->calls, seams[best].left, seams[best].right))
      best = i;
  if (seams[best].is_turned)
    cluster_reverse(clusters, shorter);
  uint32_t whole = seams[best].leads ? clusters_join(clusters, shorter, longer)
                                     : clusters_join(clusters, longer, shorter);
  move_bundles(merger, whole == a ? b : a, whole);
}

uint32_t *order_pettis_hansen(Job *job, const Program *program, const Options *options) {
  (void)options;
  const Graph *calls = &program->calls;
  Merger merger = {job, calls, clusters_new(job, calls, calls->count),
                   NEW(job, Bundle, calls->edge_count), NEW(job, uint32_t, calls->node_count)};
  for (uint32_t node = 0; node < calls->node_count; node++)
    merger.first[node] = NONE;
  for (uint32_t index = 0; index < calls->edge_count; index++) {
    Edge edge = calls->edges[index];
    merger.bundles[index] = (Bundle){{edge.from, edge.to}, .weight = edge.weight};
    heap_push(job, &merger.heap, edge.weight, index);
    file_bundle(&merger, index, 0, edge.from, edge.to);
    if (merger.bundles[index].weight > 0)
      file_bundle(&merger, index, 1, edge.to, edge.from);
  }
  while (merger.heap.count) {
    Ranked heaviest = heap_pop(&merger.heap);
    const Bundle *bundle = &merger.bundles[heaviest.index];
    uint32_t a = cluster_of(&merger.clusters, bundle->ends[0]);
    uint32_t b = cluster_of(&merger.clusters, bundle->ends[1]);
    if (heaviest.key == bundle->weight && a != b)
      merge(&merger, a, b);
  }
  return clusters_by_density(job, &merger.clusters, NONE);
}
