// Replaces a hot jump by a copy of the code that it leads to.
//
//     add:  ...                       add:  ...
//           jmp next                        op = *pc++
//     next: op = *pc++        =>            cmp op, 90;  ja bad
//           cmp op, 90;  ja bad             jmp *table[op]
//           jmp *table[op]
//
// The copy follows the layout from the target on. Every path that leaves it by a branch that it
// would have taken anyway has saved the jump; only the path that runs off its end must jump back.
// This one move threads an interpreter's dispatch, rotates loops, and straightens hot paths through
// joins. It runs after register allocation, so a copy adds no spill.
//
// Tried without gain: one shared dispatch, which takes many more branches, and testing for the
// likely next opcode before the indirect jump.
#include "solvers/graph/dispatch.h"
#include "solvers/machine/plan.h"
#include "support/ranking.h"

// The price of code size: for every so many bytes, a copy must save as many jumps as a block needs
// runs to count as hot.
static const double BYTES_PER_HOT_JUMP = 4;

// A handler that was lukewarm in training may be the hottest in use, so a dispatch comes cheaper.
static const double DISPATCH_DISCOUNT = 64;

// A function may grow by this share of its size, and some bytes. A small interpreter needs more of
// them, as its dispatch is as large as a handler.
static const double MAX_GROWTH = 0.08;
enum { SPARE_BYTES = 64, SPARE_BYTES_FOR_DISPATCH = 1024 };

enum { MAX_COPY_BYTES = 128, MAX_COPY_BLOCKS = 8 };

// Each copy of an indirect jump has all its edges, and LLVM's later passes pay for every one.
enum { MAX_COPIED_EDGES = 1 << 16 };

typedef struct Block {
  BlockFacts facts;
  uint32_t size;
  double count;
  uint32_t first_edge, edge_count;
  uint32_t successors; // indirect ones too
  uint32_t predecessors;
  uint32_t next; // in the layout
} Block;

typedef struct Copier {
  Job *job;
  Plan *plan;
  LIST(Block) blocks;
  EdgeList edges;
  double price_per_byte;
  double dispatch_discount;
  double bytes_left;
  double edges_left;
} Copier;

static Edge *fall_through(const Copier *copier, uint32_t index) {
  const Block *block = &copier->blocks.items[index];
  for (uint32_t i = block->first_edge; i < block->first_edge + block->edge_count; i++)
    if (copier->edges.items[i].to == block->next)
      return &copier->edges.items[i];
  return NULL;
}

// What it saves to let `jump` fall through in place of its source's other edge.
static double saving(const Copier *copier, const Edge *jump) {
  const Edge *rival = fall_through(copier, jump->from);
  return jump->weight - (rival ? rival->weight : 0);
}

// How many blocks, from the jump's target on, are best copied.
static uint32_t best_length(const Copier *copier, const Edge *jump) {
  uint32_t best = 0;
  double best_profit = 0;
  double bytes = 0;
  double still_inside = 1;
  uint32_t index = jump->to;
  for (uint32_t length = 1; length <= MAX_COPY_BLOCKS && index != jump->from; length++) {
    const Block *block = &copier->blocks.items[index];
    bytes += block->size;
    if (!block->facts.can_copy || block->count < NEVER || block->successors > copier->edges_left ||
        bytes > MIN(MAX_COPY_BYTES, copier->bytes_left))
      break;
    const Edge *onward = fall_through(copier, index);
    still_inside *= onward ? onward->weight / block->count : 0;
    double price = copier->price_per_byte * bytes;
    if (block->facts.has_indirect_jump)
      price /= copier->dispatch_discount;
    double profit = saving(copier, jump) * (1 - still_inside) - price;
    if (profit > best_profit) {
      best = length;
      best_profit = profit;
    }
    if (!onward || !block->facts.has_plain_branch)
      break;
    index = onward->to;
  }
  return best;
}

// Returns the index of the copy's edge to the block after the original, or NONE.
static uint32_t copy_target(Copier *copier, uint32_t entering) {
  Edge jump = copier->edges.items[entering];
  Block *original = &copier->blocks.items[jump.to];
  Block *predecessor = &copier->blocks.items[jump.from];
  uint32_t index = copier->blocks.count;
  double share = MIN(jump.weight / original->count, 1);

  Block copy = *original;
  copy.facts.is_address_taken = false;
  copy.facts.alignment = 1;
  copy.count = jump.weight;
  copy.first_edge = copier->edges.count;
  copy.predecessors = 1;
  copy.next = predecessor->next;
  predecessor->next = index;
  original->count *= 1 - share;
  original->predecessors--;

  uint32_t onward = NONE;
  for (uint32_t i = original->first_edge; i < original->first_edge + original->edge_count; i++) {
    Edge edge = copier->edges.items[i];
    if (edge.to == original->next)
      onward = copier->edges.count;
    copier->edges.items[i].weight *= 1 - share;
    copier->blocks.items[edge.to].predecessors++;
    PUSH(copier->job, copier->edges, {index, edge.to, edge.weight * share, false});
  }
  copier->edges.items[entering].to = index;
  copier->bytes_left -= copy.size;
  copier->edges_left -= copy.successors;
  PUSH(copier->job, copier->blocks, copy);
  PUSH(copier->job, copier->plan->copies, {jump.to, jump.from});
  return onward;
}

static void consider_jump(Copier *copier, uint32_t edge) {
  const Edge *jump = &copier->edges.items[edge];
  if (!copier->blocks.items[jump->from].facts.has_plain_branch ||
      copier->blocks.items[jump->to].predecessors < 2)
    return;
  for (uint32_t length = best_length(copier, jump); length > 0; length--)
    edge = copy_target(copier, edge);
}

static Copier copier_new(Job *job, Plan *plan) {
  const Graph *flow = &plan->flow;
  bool threads = plan->options->dispatch &&
                 find_dispatches(job, &plan->code->flow, plan->code->scale.hot_count).count;
  Copier copier = {
      .job = job,
      .plan = plan,
      .blocks = LIST_WITH_ROOM(job, Block, flow->node_count),
      .edges = {COPY(job, Edge, flow->edges, flow->edge_count), flow->edge_count, flow->edge_count},
      .price_per_byte = MAX(plan->code->scale.hot_count, 1) / BYTES_PER_HOT_JUMP,
      .dispatch_discount = plan->options->dispatch ? DISPATCH_DISCOUNT : 1,
      .bytes_left = threads ? SPARE_BYTES_FOR_DISPATCH : SPARE_BYTES,
      .edges_left = MAX_COPIED_EDGES};
  for (uint32_t block = 0; block < flow->node_count; block++) {
    PUSH(job, copier.blocks,
         {.facts = plan->facts[block],
          .size = flow->size[block],
          .count = flow->count[block],
          .first_edge = flow->first_out[block],
          .edge_count = graph_out_degree(flow, block),
          .successors = graph_out_degree(&plan->code->flow, block),
          .predecessors = graph_in_degree(&plan->code->flow, block),
          .next = NONE});
    copier.bytes_left += MAX_GROWTH * flow->size[block];
  }
  for (uint32_t at = 1; at < flow->node_count; at++)
    copier.blocks.items[plan->order[at - 1]].next = plan->order[at];
  return copier;
}

static void update_plan(Job *job, const Copier *copier, Plan *plan) {
  uint32_t count = copier->blocks.count;
  uint32_t *sizes = NEW(job, uint32_t, count);
  double *counts = NEW(job, double, count);
  plan->facts = NEW(job, BlockFacts, count);
  plan->order = NEW(job, uint32_t, count);
  for (uint32_t at = 0, index = 0; index != NONE; index = copier->blocks.items[index].next) {
    const Block *block = &copier->blocks.items[index];
    sizes[index] = block->size;
    counts[index] = block->count;
    plan->facts[index] = block->facts;
    plan->order[at++] = index;
  }
  plan->flow =
      graph_build(job, (PgocoGraph){count, sizes, copier->edges.count, copier->edges.items});
  plan->flow.count = counts;
  plan->first_cold = count;
}

uint32_t plan_copies(Job *job, Plan *plan) {
  Copier copier = copier_new(job, plan);
  Ranking jumps = {0};
  for (uint32_t i = 0; i < copier.edges.count; i++)
    if (saving(&copier, &copier.edges.items[i]) >= 1)
      PUSH(job, jumps, {saving(&copier, &copier.edges.items[i]), i});
  ranking_sort(&jumps);
  FOR_EACH (jump, jumps)
    consider_jump(&copier, jump->index);
  if (plan->copies.count)
    update_plan(job, &copier, plan);
  return plan->copies.count;
}
