// A point is a place before or after an instruction. A block of n instructions has n + 1 of them.
#include "solvers/machine/swaps.h"

#include "support/ranking.h"

// An edge is cold below this share of the runs of the move that a stretch grew from.
static const double COLD_SHARE = 0.2;

enum { MAX_POINTS = 512 };

typedef struct Point {
  uint32_t block, position;
} Point;

typedef struct Finder {
  Job *job;
  const AllocatedCode *code;
  double price;
  uint32_t *first_instruction; // of each block
  RegisterSet *taken;          // at each point, by the swaps so far
  uint32_t *stretch_of;        // for each point, the last stretch that held it
  uint32_t stretch;
  LIST(Point) points; // of the present stretch
  RegisterSet pair;
  Swap swap;
} Finder;

static RegisterSet only(uint8_t number) {
  return (RegisterSet)(1U << number);
}

static uint32_t index_of(const Finder *finder, Point point) {
  return finder->first_instruction[point.block] + point.block + point.position;
}

static Point end_of(const Finder *finder, uint32_t block) {
  return (Point){block, finder->code->flow.size[block]};
}

static uint32_t instruction_after(const Finder *finder, Point point) {
  return finder->first_instruction[point.block] + point.position;
}

static RegisterSet live_at(const Finder *finder, Point point) {
  return point.position
             ? finder->code->instructions[instruction_after(finder, point) - 1].live_after
             : finder->code->blocks[point.block].live_in;
}

static bool holds(const Finder *finder, Point point) {
  return finder->stretch_of[index_of(finder, point)] == finder->stretch;
}

static void reach(Finder *finder, Point point) {
  if (holds(finder, point) || !(live_at(finder, point) & finder->pair))
    return;
  finder->stretch_of[index_of(finder, point)] = finder->stretch;
  PUSH(finder->job, finder->points, point);
}

static bool could_vanish(RegisterUse use) {
  return use.is_move && use.from != use.to && !(use.live_after & only(use.from));
}

static bool is_border(const Finder *finder, RegisterUse use) {
  return could_vanish(use) && (only(use.from) | only(use.to)) == finder->pair;
}

static bool is_fixed(const Finder *finder, RegisterUse use) {
  return use.fixed & finder->pair;
}

// No move can go on the edges into such a block.
static bool has_fixed_entry(const Finder *finder, uint32_t block) {
  FOR_IN_EDGES (edge, &finder->code->flow, block)
    if (edge->indirect || !finder->code->blocks[edge->from].has_plain_branch)
      return true;
  return block == 0;
}

static void cross(Finder *finder, uint32_t instruction, Point beyond) {
  RegisterUse use = finder->code->instructions[instruction];
  if (!is_border(finder, use) && !is_fixed(finder, use))
    reach(finder, beyond);
}

static void spread_from(Finder *finder, Point point, double cold) {
  const Graph *flow = &finder->code->flow;
  uint32_t after = instruction_after(finder, point);
  if (point.position > 0)
    cross(finder, after - 1, (Point){point.block, point.position - 1});
  else if (!has_fixed_entry(finder, point.block))
    FOR_IN_EDGES (edge, flow, point.block)
      if (edge->weight >= cold)
        reach(finder, end_of(finder, edge->from));
  if (point.position < flow->size[point.block])
    cross(finder, after, (Point){point.block, point.position + 1});
  else
    FOR_OUT_EDGES (edge, flow, point.block)
      if (edge->weight >= cold && !has_fixed_entry(finder, edge->to))
        reach(finder, (Point){edge->to, 0});
}

// False if the stretch is too long, or meets a place that it may not touch.
static bool grow(Finder *finder, Point start) {
  finder->stretch++;
  finder->points.count = 0;
  reach(finder, start);
  double cold = COLD_SHARE * finder->code->flow.count[start.block];
  for (uint32_t i = 0; i < finder->points.count; i++) {
    Point point = finder->points.items[i];
    if (i == MAX_POINTS || finder->code->blocks[point.block].is_delicate)
      return false;
    spread_from(finder, point, cold);
  }
  return true;
}

// ---- What a stretch needs ----

// Keeps later swaps from the registers, there. False if an earlier one has them.
static bool claim(Finder *finder, Point point, RegisterSet registers, bool for_good) {
  RegisterSet *taken = &finder->taken[index_of(finder, point)];
  bool is_free = !(*taken & registers);
  *taken |= for_good ? registers : 0;
  return is_free;
}

static Point place_of(const Repair *repair) {
  return repair->edge ? (Point){repair->edge->to, 0} : (Point){repair->block, repair->position};
}

static bool add_repair(Finder *finder, Repair repair) {
  Swap *swap = &finder->swap;
  Point place = place_of(&repair);
  RegisterSet live = live_at(finder, place);
  if ((live & finder->pair) == finder->pair) {
    RegisterSet spare = finder->code->scratch & ~live & ~finder->taken[index_of(finder, place)];
    if (!spare)
      return false;
    uint8_t third = (uint8_t)__builtin_ctz(spare);
    repair.moves[repair.move_count++] = (Move){third, swap->first};
    repair.moves[repair.move_count++] = (Move){swap->first, swap->second};
    repair.moves[repair.move_count++] = (Move){swap->second, third};
  } else {
    bool leaves_first = ((live & only(swap->first)) != 0) == repair.begins_swap;
    repair.moves[repair.move_count++] =
        leaves_first ? (Move){swap->second, swap->first} : (Move){swap->first, swap->second};
  }
  double runs = repair.edge ? repair.edge->weight : finder->code->flow.count[repair.block];
  swap->gain -= (repair.move_count + (repair.edge != NULL)) * (runs + finder->price);
  PUSH(finder->job, swap->repairs, repair);
  return true;
}

// Each instruction is settled from the point before it, or else from the one behind.
static bool settle_instruction(Finder *finder, Point before) {
  Point behind = {before.block, before.position + 1};
  uint32_t instruction = instruction_after(finder, before);
  RegisterUse use = finder->code->instructions[instruction];
  bool enters = holds(finder, before);
  bool leaves = holds(finder, behind);
  if (is_border(finder, use)) {
    PUSH(finder->job, finder->swap.renamings, {instruction, enters, leaves});
    finder->swap.gain +=
        (enters != leaves) * (finder->code->flow.count[before.block] + finder->price);
    return true;
  }
  if (!is_fixed(finder, use)) {
    PUSH(finder->job, finder->swap.renamings, {instruction, true, true});
    return true;
  }
  return (!enters || add_repair(finder, (Repair){NULL, before.block, before.position, false})) &&
         (!leaves || add_repair(finder, (Repair){NULL, behind.block, behind.position, true}));
}

static bool settle_entry(Finder *finder, uint32_t block) {
  if (has_fixed_entry(finder, block))
    return add_repair(finder, (Repair){NULL, block, 0, true});
  PUSH(finder->job, finder->swap.entered_blocks, block);
  bool is_possible = true;
  FOR_IN_EDGES (edge, &finder->code->flow, block)
    if (!holds(finder, end_of(finder, edge->from)))
      is_possible &= add_repair(finder, (Repair){edge, .begins_swap = true});
  return is_possible;
}

static bool settle_exit(Finder *finder, uint32_t block) {
  bool is_possible = true;
  FOR_OUT_EDGES (edge, &finder->code->flow, block) {
    Point entry = {edge->to, 0};
    if ((live_at(finder, entry) & finder->pair) &&
        (!holds(finder, entry) || has_fixed_entry(finder, edge->to)))
      is_possible &= !edge->indirect && add_repair(finder, (Repair){edge});
  }
  return is_possible;
}

static bool settle(Finder *finder) {
  bool is_possible = true;
  FOR_EACH (point, finder->points) {
    Point previous = {point->block, point->position - 1};
    if (point->position == 0)
      is_possible &= settle_entry(finder, point->block);
    else if (!holds(finder, previous))
      is_possible &= settle_instruction(finder, previous);
    if (point->position == finder->code->flow.size[point->block])
      is_possible &= settle_exit(finder, point->block);
    else
      is_possible &= settle_instruction(finder, *point);
  }
  return is_possible;
}

static bool claim_stretch(Finder *finder, bool for_good) {
  bool is_free = true;
  FOR_EACH (point, finder->points) {
    is_free &= claim(finder, *point, finder->pair, for_good);
    if (point->position > 0)
      is_free &= claim(finder, (Point){point->block, point->position - 1}, finder->pair, for_good);
    if (point->position < finder->code->flow.size[point->block])
      is_free &= claim(finder, (Point){point->block, point->position + 1}, finder->pair, for_good);
  }
  FOR_EACH (repair, finder->swap.repairs) {
    RegisterSet touched = finder->pair | only(repair->moves[0].to);
    is_free &= claim(finder, place_of(repair), touched, for_good);
    if (repair->edge)
      is_free &= claim(finder, end_of(finder, repair->edge->from), touched, for_good);
  }
  return is_free;
}

static bool try_swap(Finder *finder, RegisterUse move, Point start) {
  finder->swap = (Swap){move.from, move.to};
  finder->pair = only(move.from) | only(move.to);
  if (!claim(finder, start, finder->pair, false) || !grow(finder, start) || !settle(finder) ||
      finder->swap.gain <= finder->price || !claim_stretch(finder, false))
    return false;
  claim_stretch(finder, true);
  return true;
}

Swaps find_swaps(Job *job, const AllocatedCode *code, double price) {
  const Graph *flow = &code->flow;
  Finder finder = {job, code, price, NEW(job, uint32_t, flow->node_count + 1)};
  LIST(Point) moves = LIST_WITH_ROOM(job, Point, flow->node_count);
  Ranking ranking = {0};
  for (uint32_t block = 0; block < flow->node_count; block++) {
    finder.first_instruction[block + 1] = finder.first_instruction[block] + flow->size[block];
    for (Point point = {block}; point.position < flow->size[block]; point.position++)
      if (flow->count[block] >= price &&
          could_vanish(code->instructions[instruction_after(&finder, point)])) {
        PUSH(job, ranking, {flow->count[block], moves.count});
        PUSH(job, moves, point);
      }
  }
  ranking_sort(&ranking);
  uint32_t point_count = finder.first_instruction[flow->node_count] + flow->node_count;
  finder.taken = NEW(job, RegisterSet, point_count);
  finder.stretch_of = NEW(job, uint32_t, point_count);

  Swaps swaps = {0};
  FOR_EACH (ranked, ranking) {
    Point before = moves.items[ranked->index];
    RegisterUse move = code->instructions[instruction_after(&finder, before)];
    if (try_swap(&finder, move, (Point){before.block, before.position + 1}) ||
        try_swap(&finder, move, before))
      PUSH(job, swaps, finder.swap);
  }
  return swaps;
}
