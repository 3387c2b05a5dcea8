#include "phases/moves.h"

#include "support/text.h"

#define MOVE(id, ...) [id] = {#id, __VA_ARGS__}

// The attributor is absent because it crashes on optimised code, and NewGVN because LLVM does not
// yet trust it. gvn-hoist and gvn-sink are in no stock pipeline, and so are less tried than the
// rest.
static const PhaseMove MOVES[MOVE_COUNT] = {
    MOVE(SROA, "function(sroa)", OPENS, HAS_STACK_SLOTS),
    MOVE(EARLY_CSE, "function(early-cse<memssa>)", TIDIES, .costs_bytes = true),
    MOVE(INSTCOMBINE, "function(instcombine<no-verify-fixpoint>)", TIDIES),
    MOVE(SIMPLIFYCFG,
         "function(simplifycfg<hoist-common-insts;sink-common-insts;no-keep-loops;"
         "switch-range-to-icmp;switch-to-lookup;forward-switch-cond>)",
         TIDIES, HAS_BRANCHES),
    MOVE(MERGEFUNC, "mergefunc", SHRINKS, HAS_TWINS),
    MOVE(GLOBALOPT, "globalopt,globaldce", GAMBLES),
    MOVE(IROUTLINER, "iroutliner", OPENS, HAS_LONG_BLOCKS),
    // Without the invalidation, cached analyses would make a printed pipeline act unlike its steps
    // run one by one.
    MOVE(DEFAULT_OZ, "default<Oz>,invalidate<all>", OPENS),
    MOVE(GVN_HOIST, "function(gvn-hoist)", SHRINKS, HAS_BRANCHES),
    MOVE(GVN_SINK, "function(gvn-sink)", SHRINKS, HAS_JOINS),
    MOVE(SLP_VECTORIZER, "function(slp-vectorizer)", SHRINKS, HAS_RUNS_OF_STORES,
         .costs_bytes = true),
    MOVE(SPECULATIVE_EXECUTION, "function(speculative-execution)", GAMBLES),
    MOVE(GVN, "function(gvn<no-pre;no-load-pre>)", GAMBLES),
    MOVE(CORRELATED_PROPAGATION, "function(correlated-propagation)", GAMBLES),
    MOVE(DSE, "function(memcpyopt,dse)", GAMBLES),
    MOVE(IPSCCP, "ipsccp<no-func-spec>,deadargelim", GAMBLES),
    MOVE(INLINE, "cgscc(inline,function-attrs,argpromotion)", GAMBLES),
    MOVE(JUMP_THREADING, "function(jump-threading)", GAMBLES),
    MOVE(LOOP_ROTATE, "function(loop(loop-rotate))", GAMBLES),
    MOVE(ADCE, "function(adce)", GAMBLES),
};

const PhaseMove *move_at(MoveId id) {
  return &MOVES[id];
}

const char *moves_as_pipeline(Job *job, MoveList moves) {
  Text pipeline = {0};
  FOR_EACH (move, moves)
    text_add(job, &pipeline, "%s%s", pipeline.count ? "," : "", MOVES[*move].pipeline);
  return text_string(&pipeline);
}

const char *move_listing(Job *job) {
  Text listing = {0};
  for (MoveId id = 0; id < MOVE_COUNT; id++)
    text_add(job, &listing, "%s %s\n", MOVES[id].name, MOVES[id].pipeline);
  return text_string(&listing);
}
