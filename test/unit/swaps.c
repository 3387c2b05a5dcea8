// Runs random code with and without its swaps. An instruction mixes one register into another.
#include "solvers/machine/swaps.h"
#include "harness.h"
#include "solvers/graph/frequency.h"

enum { REGISTERS = 5, BLOCK_SIZE = 4, MAX_BLOCKS_RUN = 200 };

static RegisterSet only(uint8_t number) {
  return (RegisterSet)(1U << number);
}

static void find_liveness(const Graph *flow, BlockRegisters *blocks, RegisterUse *uses) {
  for (uint32_t round = 0; round < flow->node_count * flow->node_count; round++) {
    uint32_t block = round % flow->node_count;
    RegisterSet live = 0;
    FOR_OUT_EDGES (edge, flow, block)
      live |= blocks[edge->to].live_in;
    for (uint32_t at = (block + 1) * BLOCK_SIZE; at-- > block * BLOCK_SIZE;) {
      uses[at].live_after = live;
      live = (live & ~only(uses[at].to)) | only(uses[at].from);
    }
    blocks[block].live_in = live;
  }
}

static AllocatedCode random_code(Job *job, Random *random) {
  Graph branches = random_branches(job, random, 2 + random_below(random, 8));
  for (uint32_t block = 0; block < branches.node_count; block++)
    branches.size[block] = BLOCK_SIZE;
  BlockRegisters *blocks = NEW(job, BlockRegisters, branches.node_count);
  RegisterUse *uses = NEW(job, RegisterUse, (size_t)branches.node_count * BLOCK_SIZE);
  for (uint32_t at = 0; at < branches.node_count * BLOCK_SIZE; at++) {
    RegisterUse use = {.is_move = random_below(random, 3) == 0,
                       .to = (uint8_t)random_below(random, REGISTERS),
                       .from = (uint8_t)random_below(random, REGISTERS)};
    use.fixed = !use.is_move && random_below(random, 4) == 0 ? only(use.from) : 0;
    uses[at] = use;
    blocks[at / BLOCK_SIZE].has_plain_branch = true;
  }
  for (uint32_t edge = 0; edge < branches.edge_count; edge++)
    branches.edges[edge].indirect = false;
  find_liveness(&branches, blocks, uses);
  return (AllocatedCode){flow_solve(job, &branches, 1e6), blocks, uses, only(REGISTERS) - 1};
}

static uint8_t swapped(uint8_t number, const Swap *swap) {
  if (number == swap->first)
    return swap->second;
  return number == swap->second ? swap->first : number;
}

static RegisterUse renamed(const AllocatedCode *code, Swaps swaps, uint32_t instruction) {
  RegisterUse use = code->instructions[instruction];
  FOR_EACH (swap, swaps)
    FOR_EACH (renaming, swap->renamings)
      if (renaming->instruction == instruction) {
        use.from = renaming->inputs ? swapped(use.from, swap) : use.from;
        use.to = renaming->outputs ? swapped(use.to, swap) : use.to;
      }
  return use;
}

static void run_repairs(Swaps swaps, Repair place, uint64_t *values) {
  FOR_EACH (swap, swaps)
    FOR_EACH (repair, swap->repairs)
      if (repair->edge == place.edge && repair->block == place.block &&
          repair->position == place.position)
        for (uint32_t i = 0; i < repair->move_count; i++)
          values[repair->moves[i].to] = values[repair->moves[i].from];
}

// A hash of all that the instructions read, and of where the fixed ones read it.
static uint64_t run(const AllocatedCode *code, Swaps swaps, Random path) {
  uint64_t values[REGISTERS] = {1, 2, 3, 4, 5};
  uint64_t hash = 0;
  for (uint32_t block = 0, step = 0; step < MAX_BLOCKS_RUN; step++) {
    for (uint32_t position = 0; position < BLOCK_SIZE; position++) {
      run_repairs(swaps, (Repair){NULL, block, position}, values);
      RegisterUse use = renamed(code, swaps, block * BLOCK_SIZE + position);
      hash = scramble(hash + values[use.from] + (use.fixed ? use.from : 0));
      values[use.to] = use.is_move ? values[use.from] : hash;
    }
    run_repairs(swaps, (Repair){NULL, block, BLOCK_SIZE}, values);
    uint32_t ways = graph_out_degree(&code->flow, block);
    if (ways == 0)
      break;
    const Edge *edge = graph_incident(&code->flow, block, random_below(&path, ways));
    run_repairs(swaps, (Repair){edge}, values);
    block = edge->to;
  }
  return hash;
}

TEST(swaps_change_no_value) {
  uint32_t repairs = 0;
  for (uint64_t seed = 0; seed < 20000; seed++) {
    JobMark mark = job_mark(job);
    Random generator = {seed};
    AllocatedCode code = random_code(job, &generator);
    Swaps swaps = find_swaps(job, &code, 1);
    CHECK(run(&code, swaps, generator) == run(&code, (Swaps){0}, generator));
    FOR_EACH (swap, swaps)
      repairs += swap->repairs.count;
    job_release(job, mark);
  }
  CHECK(repairs > 1000);
}
