// Three steps, after Pettis and Hansen. Take the edges from the strongest bond down, and let each
// fall through if its source still ends a chain and its target still begins one. Then put chains
// side by side where a heavy jump joins them. Last, sort what remains by density.
#include "solvers/blocks/chains.h"

#include "solvers/graph/clusters.h"
#include "solvers/objectives/objective.h"
#include "support/ranking.h"

// Past this size a jump between two neighbouring chains is no longer a near one.
static const double MAX_GROUP_SIZE = 2048;

// A much colder neighbour would only thin out a hot chain.
static const double MAX_DENSITY_RATIO = 16;

static void link_fall_throughs(Job *job, const Layout *layout, Clusters *chains) {
  const Graph *graph = layout->graph;
  Ranking bonds = {0};
  for (uint32_t i = 0; i < graph->edge_count; i++) {
    double bond = layout->objective->bond(layout, &graph->edges[i]);
    if (bond > 0 && graph->edges[i].to != 0)
      PUSH(job, bonds, {bond, i});
  }
  ranking_sort(&bonds);
  FOR_EACH (bond, bonds) {
    const Edge *edge = &graph->edges[bond->index];
    uint32_t first = cluster_of(chains, edge->from);
    uint32_t second = cluster_of(chains, edge->to);
    if (first != second && chains->at[first].tail == edge->from &&
        chains->at[second].head == edge->to)
      clusters_join(chains, first, second);
  }
}

static bool belong_together(const Cluster *a, const Cluster *b) {
  return a->size + b->size <= MAX_GROUP_SIZE &&
         cluster_density(a) <= MAX_DENSITY_RATIO * cluster_density(b) &&
         cluster_density(b) <= MAX_DENSITY_RATIO * cluster_density(a);
}

static void group_by_jumps(Job *job, const Graph *graph, Clusters *chains) {
  Ranking jumps = {0};
  for (uint32_t i = 0; i < graph->edge_count; i++)
    if (graph->edges[i].weight > 0 &&
        cluster_of(chains, graph->edges[i].from) != cluster_of(chains, graph->edges[i].to))
      PUSH(job, jumps, {graph->edges[i].weight, i});
  ranking_sort(&jumps);
  FOR_EACH (jump, jumps) {
    uint32_t source = cluster_of(chains, graph->edges[jump->index].from);
    uint32_t target = cluster_of(chains, graph->edges[jump->index].to);
    if (source == target || !belong_together(&chains->at[source], &chains->at[target]))
      continue;
    bool target_leads = chains->at[target].head == 0;
    clusters_join(chains, target_leads ? target : source, target_leads ? source : target);
  }
}

uint32_t *merge_chains(Job *job, const Layout *layout) {
  const Graph *graph = layout->graph;
  double *heat = graph_heat(job, graph);
  for (uint32_t node = 0; node < graph->node_count; node++)
    heat[node] *= MAX(graph->size[node], 1);
  Clusters chains = clusters_new(job, graph, heat);
  link_fall_throughs(job, layout, &chains);
  group_by_jumps(job, graph, &chains);
  return clusters_by_density(job, &chains, cluster_of(&chains, 0));
}
