// Hands lld a truer call graph, so that one link gives a good function order.
//
// lld sorts sections by the edges that LLVM leaves in the module flag "CG Profile". Their counts
// come from LLVM's block frequencies, which are wrong inside interpreter loops. And a function that
// is only called through a pointer, from another module, gets no edge: however hot, it is left
// among the code that never ran. This pass rewrites the flag with exact counts, and gives every
// function that ran an edge.
#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/settings.h"
#include "plugin/steps/steps.h"
#include "plugin/subjects/call_graph.h"
#include "support/ranking.h"

#include <math.h>
#include <string.h>

// A module flag reads !{behaviour, name, value}, and an edge !{caller, callee, count}.
enum { NAME_AT = 1, VALUE_AT };
enum { CALLER_AT, CALLEE_AT };

// lld adds counts up in 64 bits.
static const double MAX_COUNT = 0x1p52;

static const double DOUBTFUL_SHARE = 0.125;

static const char FLAG[] = "CG Profile";

typedef struct Rewrite {
  LLVMModuleRef module;
  const Unit *unit;
  LLVMValueRef flag;
  ModuleCalls calls;
  bool *is_named; // in LLVM's own graph
  LIST(LLVMMetadataRef) edges;
  uint32_t rewritten; // functions
} Rewrite;

// Null where LLVM wrote no graph.
static LLVMValueRef find_flag(Job *job, LLVMModuleRef module) {
  Operands flags = named_metadata(job, module, "llvm.module.flags");
  FOR_EACH (flag, flags)
    if (is_metadata_string(LLVMGetOperand(*flag, NAME_AT), FLAG))
      return *flag;
  return NULL;
}

static void require_ordering(Job *job, LLVMValueRef function, const char *settings) {
  Options options = function_options(job, function, settings);
  require_optimisable(job, function, &options);
  if (!step_suits(STEP_LINKER_GRAPH, function, &options))
    job_fail(job, "ordering is off");
}

static void add_edge(Job *job, Rewrite *rewrite, uint32_t caller, uint32_t callee, double count) {
  LLVMContextRef context = LLVMGetModuleContext(rewrite->module);
  LLVMMetadataRef operands[] = {
      LLVMValueAsMetadata(rewrite->calls.functions.items[caller]),
      LLVMValueAsMetadata(rewrite->calls.functions.items[callee]),
      integer_node(context, 64, (uint64_t)ceil(MIN(count, MAX_COUNT) - NEVER))};
  PUSH(job, rewrite->edges, LLVMMDNodeInContext2(context, operands, COUNT_OF(operands)));
}

// A function that is left alone keeps the edges that LLVM gave it.
static void keep_other_edges(Job *job, Rewrite *rewrite) {
  Operands edges = node_operands(job, LLVMGetOperand(rewrite->flag, VALUE_AT));
  FOR_EACH (edge, edges) {
    uint32_t caller = function_index(&rewrite->calls, LLVMGetOperand(*edge, CALLER_AT));
    uint32_t callee = function_index(&rewrite->calls, LLVMGetOperand(*edge, CALLEE_AT));
    if (callee != NONE)
      rewrite->is_named[callee] = true;
    if (caller == NONE || !rewrite->calls.is_counted[caller])
      PUSH(job, rewrite->edges, LLVMValueAsMetadata(*edge));
  }
}

// A call of `sqrt` may become an instruction, and an edge to it would then be the object's only
// reference to that symbol. LLVM knows which calls stay calls.
static void add_exact_edges(Job *job, Rewrite *rewrite) {
  const Graph *graph = &rewrite->calls.graph;
  for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (rewrite->is_named[edge->to] || !LLVMIsDeclaration(rewrite->calls.functions.items[edge->to]))
      add_edge(job, rewrite, edge->from, edge->to, edge->weight);
}

// How many of the function's entries no edge will tell lld of. Other modules have edges for their
// direct calls, so a function that they may only call directly counts for little.
static double unexplained_entries(const ModuleCalls *calls, uint32_t index, double entries) {
  LLVMValueRef function = calls->functions.items[index];
  double in = graph_weight_in(&calls->graph, index);
  double out = graph_weight_out(&calls->graph, index);
  double known = MAX(in, out);
  if (entries < 2 * known)
    return 0;
  if (is_address_taken(function))
    return entries - known;
  return LLVMGetLinkage(function) == LLVMInternalLinkage ? 0 : (entries - known) * DOUBTFUL_SHARE;
}

// An edge to itself gets a function sorted, but lends it no weight. Entries from unknown callers
// are therefore put down to the function that ran next most often, whose own weight they can at
// most double.
static void add_anchors(Job *job, Rewrite *rewrite) {
  const ModuleCalls *calls = &rewrite->calls;
  Ranking ran = {0};
  for (uint32_t index = 0; index < calls->functions.count; index++)
    if (calls->is_counted[index])
      PUSH(job, ran, {entry_count(calls->functions.items[index]), index});
  ranking_sort(&ran);
  for (uint32_t rank = 0; rank < ran.count; rank++) {
    uint32_t index = ran.items[rank].index;
    uint32_t neighbour = ran.items[rank ? rank - 1 : MIN(1, ran.count - 1)].index;
    double entries = unexplained_entries(calls, index, ran.items[rank].key);
    add_edge(job, rewrite, entries >= 1 ? neighbour : index, index, MAX(entries, 1));
  }
}

static LLVMValueRef add_flag(Job *job, LLVMModuleRef module) {
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorAppend, FLAG, strlen(FLAG),
                    LLVMMDNodeInContext2(LLVMGetModuleContext(module), NULL, 0));
  return find_flag(job, module);
}

// LLVM writes no graph for a module that calls nothing, and none for an assembler that would refuse
// one.
static void rewrite_flag(Job *job, void *context) {
  Rewrite *rewrite = context;
  const ModuleCalls *calls = &rewrite->calls;
  rewrite->flag = find_flag(job, rewrite->module);
  if (!rewrite->flag && !rewrite->unit->surroundings.has_own_assembler)
    return;
  rewrite->calls = module_calls(job, rewrite->module, require_ordering, rewrite->unit->settings);
  if (!memchr(calls->is_counted, true, calls->functions.count))
    return;
  if (!rewrite->flag)
    rewrite->flag = add_flag(job, rewrite->module);
  rewrite->is_named = NEW(job, bool, calls->functions.count);
  keep_other_edges(job, rewrite);
  add_exact_edges(job, rewrite);
  add_anchors(job, rewrite);
  LLVMReplaceMDNodeOperandWith(rewrite->flag, VALUE_AT,
                               LLVMMDNodeInContext2(LLVMGetModuleContext(rewrite->module),
                                                    rewrite->edges.items, rewrite->edges.count));
  for (uint32_t index = 0; index < calls->functions.count; index++) {
    report_step(STEP_LINKER_GRAPH, calls->functions.items[index], calls->is_counted[index]);
    rewrite->rewritten += calls->is_counted[index];
  }
}

// A failure only means that LLVM's graph stays.
uint32_t rewrite_linker_graph(Job *job, Unit *unit) {
  (void)job;
  Rewrite rewrite = {unit->module, unit};
  job_run(rewrite_flag, &rewrite, NULL);
  return rewrite.rewritten;
}
