#include "phases/moves.h"

#include "support/text.h"

// The attributor is absent because it crashes on optimised code, and NewGVN because LLVM does not
// yet trust it.
static const PhaseMove MOVES[MOVE_COUNT] = {
    [SROA] = {"function(sroa)", OPENS, HAS_STACK_SLOTS},
    [EARLY_CSE] = {"function(early-cse<memssa>)", TIDIES, .costs_bytes = true},
    [INSTCOMBINE] = {"function(instcombine<no-verify-fixpoint>)", TIDIES},
    [SIMPLIFYCFG] = {"function(simplifycfg<hoist-common-insts;sink-common-insts;no-keep-loops;"
                     "switch-range-to-icmp;switch-to-lookup;forward-switch-cond>)",
                     TIDIES, HAS_BRANCHES},
    [MERGEFUNC] = {"mergefunc", SHRINKS, HAS_TWINS},
    [GLOBALOPT] = {"globalopt,globaldce", GAMBLES},
    [IROUTLINER] = {"iroutliner", OPENS, HAS_LONG_BLOCKS},
    // Analyses that outlive it would make a printed pipeline act unlike its steps run one by one.
    [DEFAULT_OZ] = {"default<Oz>,invalidate<all>", OPENS},
    [GVN_HOIST] = {"function(gvn-hoist)", SHRINKS, HAS_BRANCHES},
    [GVN_SINK] = {"function(gvn-sink)", SHRINKS, HAS_JOINS},
    [SLP_VECTORIZER] = {"function(slp-vectorizer)", SHRINKS, HAS_RUNS_OF_STORES,
                        .costs_bytes = true},
    [SPECULATIVE_EXECUTION] = {"function(speculative-execution)", GAMBLES},
    [GVN] = {"function(gvn<no-pre;no-load-pre>)", GAMBLES},
    [CORRELATED_PROPAGATION] = {"function(correlated-propagation)", GAMBLES},
    [DSE] = {"function(memcpyopt,dse)", GAMBLES},
    [IPSCCP] = {"ipsccp<no-func-spec>,deadargelim", GAMBLES},
    [INLINE] = {"cgscc(inline,function-attrs,argpromotion)", GAMBLES},
    [JUMP_THREADING] = {"function(jump-threading)", GAMBLES},
    [LOOP_ROTATE] = {"function(loop(loop-rotate))", GAMBLES},
    [ADCE] = {"function(adce)", GAMBLES},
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
