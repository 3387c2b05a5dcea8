// Keeps a program counter or a stack pointer that lives in memory in a register too.
//
//     next: op = *vm->pc; goto *op           next: op = *pc; goto *op
//     add:  ...; vm->pc = vm->pc + 1   =>    add:  ...; vm->pc = pc = pc + 1
//     call: f(vm)                            call: f(vm); pc = vm->pc
//
// Every store stays, so memory is always right. Only loads go, where nothing can have changed the
// value since the dispatch. A path on which something can loads it again on its way back.
#include "plugin/ir/address.h"
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/steps/steps.h"

#include <llvm-c/Target.h>
#include <string.h>

// A register is worth this many loads at each dispatch.
static const double MIN_LOADS_SAVED = 0.5;

enum { MAX_CANDIDATES = 8, MAX_KEPT = 3, MAX_JOINS = 4 };

typedef LIST(LLVMValueRef) Values;
typedef enum Effect { KEEPS, LEARNS, FORGETS } Effect;

// Where a block is left by `edge`, the value is to be loaded from `base`.
typedef struct Reload {
  const Edge *edge;
  LLVMValueRef base;
} Reload;

typedef struct Variable {
  HotFunction *hot;
  uint32_t head;      // where the handlers join
  LLVMValueRef store; // one of those to the variable
  Address address;
  Map overlapping;    // the other stores that may change it
  Effect *effect;     // of each block
  bool *is_forgotten; // on some way into each block
  LIST(Reload) reloads;
  double loads_saved;
} Variable;

static LLVMValueRef pointer_of(LLVMValueRef access) {
  return LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0);
}

static LLVMTypeRef type_of(LLVMValueRef access) {
  return LLVMTypeOf(LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : access);
}

static bool is_access(LLVMValueRef instruction) {
  return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) &&
         is_simple_access(instruction);
}

static bool accesses_the_same(LLVMValueRef instruction, LLVMValueRef store) {
  if (!is_access(instruction) || type_of(instruction) != type_of(store))
    return false;
  unsigned types = LLVMGetMDKindIDInContext(context_of(store), "tbaa", strlen("tbaa"));
  Address one = address_of(pointer_of(instruction));
  Address other = address_of(pointer_of(store));
  return one.base == other.base && one.offset == other.offset &&
         LLVMGetMetadata(instruction, types) == LLVMGetMetadata(store, types);
}

// ---- Which variables may be kept ----

static uint32_t head_of(const HotFunction *hot, uint32_t dispatch) {
  while (graph_in_degree(&hot->flow, dispatch) == 1 && hot->dominators.parent[dispatch] != NONE)
    dispatch = hot->dominators.parent[dispatch];
  return dispatch;
}

static bool is_known_at(const HotFunction *hot, LLVMValueRef base, uint32_t head) {
  if (!LLVMIsAInstruction(base))
    return true;
  uint32_t block = ir_block_index(&hot->ir, LLVMGetInstructionParent(base));
  return block == head ? LLVMIsAPHINode(base) != NULL
                       : block != NONE && dominates(&hot->dominators, block, head);
}

static bool leads_to_index(LLVMValueRef value, unsigned depth) {
  FOR_USES (use, value) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAGetElementPtrInst(user) ||
        (depth && (LLVMIsACastInst(user) || LLVMIsABinaryOperator(user)) &&
         leads_to_index(user, depth - 1)))
      return true;
  }
  return false;
}

// Not a flag or a counter: programs let signal handlers and threads set those, without volatile.
static bool is_pointer_or_index(LLVMValueRef store) {
  LLVMValueRef value = LLVMGetOperand(store, 0);
  if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind)
    return is_plain_pointer(value);
  return LLVMIsABinaryOperator(value) && LLVMIsALoadInst(LLVMGetOperand(value, 0)) &&
         leads_to_index(LLVMGetOperand(value, 0), 3);
}

static int64_t end_of(LLVMValueRef access) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function_of(access)));
  return address_of(pointer_of(access)).offset +
         (int64_t)LLVMStoreSizeOfType(layout, type_of(access));
}

// The dispatch loads it for all handlers, so it must exist even for those that leave it alone. It
// does if the dispatch uses its object, and it lies between two places that were used.
static bool exists_at(const HotFunction *hot, LLVMValueRef store, uint32_t head) {
  Address address = address_of(pointer_of(store));
  if (LLVMIsAConstant(address.base))
    return shim_can_always_load(store);
  bool is_alive = false;
  bool has_below = false;
  bool has_above = false;
  for (uint32_t block = head; block != NONE; block = hot->dominators.parent[block]) {
    FOR_INSTRUCTIONS (access, hot->ir.blocks[block]) {
      if (block == head && is_call(access))
        break;
      if (!is_access(access) || address_of(pointer_of(access)).base != address.base)
        continue;
      is_alive |= block == head;
      has_below |= address_of(pointer_of(access)).offset <= address.offset;
      has_above |= end_of(access) >= end_of(store);
    }
  }
  return is_alive && has_below && has_above;
}

static bool may_be_kept(const HotFunction *hot, LLVMValueRef store, uint32_t head) {
  return is_plain_pointer(pointer_of(store)) &&
         is_known_at(hot, address_of(pointer_of(store)).base, head) && exists_at(hot, store, head);
}

// One store to each, in the order of the code.
static Values find_candidates(Job *job, const HotFunction *hot, uint32_t head, Values *stores) {
  Values candidates = {0};
  for (uint32_t block = 0; block < hot->flow.node_count; block++)
    FOR_INSTRUCTIONS (store, hot->ir.blocks[block]) {
      if (!LLVMIsAStoreInst(store))
        continue;
      PUSH(job, *stores, store);
      bool is_new =
          candidates.count < MAX_CANDIDATES && is_hot_block(hot, block) && is_access(store);
      FOR_EACH (candidate, candidates)
        is_new = is_new && !accesses_the_same(store, *candidate);
      if (is_new && is_pointer_or_index(store) && may_be_kept(hot, store, head))
        PUSH(job, candidates, store);
    }
  return candidates;
}

// ---- Where its value is known ----

static Effect effect_of(const Variable *variable, LLVMValueRef instruction) {
  if (accesses_the_same(instruction, variable->store))
    return LEARNS;
  if (instruction == variable->address.base)
    return is_phi_in(instruction, variable->hot->ir.blocks[variable->head]) ? KEEPS : FORGETS;
  if (is_access(instruction))
    return map_get(&variable->overlapping, (uintptr_t)instruction) == NONE ? KEEPS : FORGETS;
  bool is_jump = LLVMIsATerminatorInst(instruction) && !LLVMIsAInvokeInst(instruction) &&
                 !LLVMIsACallBrInst(instruction);
  return is_jump || LLVMIsAPHINode(instruction) || shim_only_computes(instruction) ? KEEPS
                                                                                   : FORGETS;
}

static bool is_forgotten_after(const Variable *variable, uint32_t block) {
  Effect effect = variable->effect[block];
  return effect == FORGETS || (effect == KEEPS && variable->is_forgotten[block]);
}

static void follow_value(Job *job, Variable *variable) {
  const Graph *flow = &variable->hot->flow;
  variable->effect = NEW(job, Effect, flow->node_count);
  variable->is_forgotten = NEW(job, bool, flow->node_count);
  variable->is_forgotten[0] = true;
  IndexList pending = {0};
  for (uint32_t block = 0; block < flow->node_count; block++) {
    FOR_INSTRUCTIONS (instruction, variable->hot->ir.blocks[block]) {
      Effect effect = effect_of(variable, instruction);
      variable->effect[block] = effect == KEEPS ? variable->effect[block] : effect;
    }
    PUSH(job, pending, block);
  }
  while (pending.count) {
    uint32_t block = pending.items[--pending.count];
    FOR_OUT_EDGES (edge, flow, block)
      if (is_forgotten_after(variable, block) && edge->to != variable->head &&
          !variable->is_forgotten[edge->to]) {
        variable->is_forgotten[edge->to] = true;
        PUSH(job, pending, edge->to);
      }
  }
}

static bool only_joins(const Variable *variable, uint32_t block) {
  LLVMValueRef first = first_after_phis(variable->hot->ir.blocks[block]);
  return block != 0 && block != variable->head && LLVMIsABranchInst(first) &&
         !LLVMIsConditional(first);
}

// Makes the value at `base` known on every way into `block`. False if some edge has no room.
static bool plan_reloads(Job *job, Variable *variable, uint32_t block, LLVMValueRef base,
                         unsigned joins) {
  const HotFunction *hot = variable->hot;
  bool is_possible = true;
  FOR_IN_EDGES (edge, &hot->flow, block) {
    LLVMBasicBlockRef via = hot->on_edge[edge - hot->flow.edges];
    LLVMValueRef there = is_phi_in(base, hot->ir.blocks[block])
                             ? incoming_from(base, via ? via : hot->ir.blocks[edge->from], 0)
                             : base;
    if (there == variable->address.base && !is_forgotten_after(variable, edge->from))
      continue;
    if (joins < MAX_JOINS && only_joins(variable, edge->from)) {
      is_possible &= plan_reloads(job, variable, edge->from, there, joins + 1);
      continue;
    }
    is_possible &= !edge->indirect && can_split_edge(hot, edge);
    variable->loads_saved -= edge->weight;
    PUSH(job, variable->reloads, {edge, there});
  }
  return is_possible;
}

// Lists each access, and whether the value is known before it.
typedef struct Access {
  LLVMValueRef instruction;
  bool is_known;
} Access;

typedef LIST(Access) Accesses;

static Accesses find_accesses(Job *job, Variable *variable) {
  const HotFunction *hot = variable->hot;
  Accesses accesses = {0};
  for (uint32_t block = 0; block < hot->flow.node_count; block++) {
    bool is_known = !variable->is_forgotten[block];
    FOR_INSTRUCTIONS (instruction, hot->ir.blocks[block]) {
      Effect effect = effect_of(variable, instruction);
      if (effect == LEARNS)
        PUSH(job, accesses, {instruction, is_known && LLVMIsALoadInst(instruction)});
      if (effect == LEARNS && is_known && LLVMIsALoadInst(instruction))
        variable->loads_saved += hot->flow.count[block];
      is_known = effect == KEEPS ? is_known : effect == LEARNS;
    }
  }
  return accesses;
}

// ---- Keeping it ----

// The value goes through a local variable, which LLVM then turns into phis.
static void keep(Job *job, const Variable *variable, Accesses accesses) {
  HotFunction *hot = variable->hot;
  LLVMValueRef *ends = NEW(job, LLVMValueRef, variable->reloads.count);
  for (uint32_t i = 0; i < variable->reloads.count; i++) {
    const Edge *edge = variable->reloads.items[i].edge;
    ends[i] = LLVMGetBasicBlockTerminator(graph_out_degree(&hot->flow, edge->from) == 1
                                              ? hot->ir.blocks[edge->from]
                                              : block_on_edge(job, hot, edge));
  }

  LLVMTypeRef type = type_of(variable->store);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(variable->store));
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(hot->ir.blocks[0]));
  LLVMValueRef local = LLVMBuildAlloca(builder, type, "");
  for (uint32_t i = 0; i < variable->reloads.count; i++) {
    Address address = {variable->reloads.items[i].base, variable->address.offset};
    LLVMPositionBuilderBefore(builder, ends[i]);
    LLVMValueRef load = LLVMBuildLoad2(builder, type, build_address(address, ends[i]), "");
    LLVMSetAlignment(load, 1);
    LLVMBuildStore(builder, load, local);
  }
  FOR_EACH (access, accesses) {
    LLVMValueRef instruction = access->instruction;
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(instruction));
    if (access->is_known) {
      LLVMReplaceAllUsesWith(instruction, LLVMBuildLoad2(builder, type, local, ""));
      shim_erase(instruction);
    } else {
      LLVMBuildStore(builder,
                     LLVMIsALoadInst(instruction) ? instruction : LLVMGetOperand(instruction, 0),
                     local);
    }
  }
  LLVMDisposeBuilder(builder);
  shim_promote_to_register(local);
}

static bool keep_if_it_pays(Job *job, HotFunction *hot, uint32_t head, LLVMValueRef store,
                            Values stores) {
  Variable variable = {hot, head, store, address_of(pointer_of(store))};
  bool *overlaps = NEW(job, bool, stores.count);
  shim_find_overlaps(store, stores.items, stores.count, overlaps);
  for (uint32_t i = 0; i < stores.count; i++)
    if (overlaps[i])
      map_intern(job, &variable.overlapping, (uintptr_t)stores.items[i], 0);
  follow_value(job, &variable);
  Accesses accesses = find_accesses(job, &variable);
  if (!plan_reloads(job, &variable, head, variable.address.base, 0) ||
      variable.loads_saved < MIN_LOADS_SAVED * hot->flow.count[head])
    return false;
  keep(job, &variable, accesses);
  return true;
}

uint32_t keep_state_in_registers(Job *job, HotFunction *hot) {
  uint32_t head = hot->dispatches.count ? head_of(hot, hot->dispatches.items[0]) : 0;
  if (head == 0)
    return 0;
  Values stores = {0};
  Values candidates = find_candidates(job, hot, head, &stores);
  uint32_t kept = 0;
  FOR_EACH (candidate, candidates)
    // Keeping one variable may give the next another base.
    kept += kept < MAX_KEPT && may_be_kept(hot, *candidate, head) &&
            keep_if_it_pays(job, hot, head, *candidate, stores);
  return kept;
}
