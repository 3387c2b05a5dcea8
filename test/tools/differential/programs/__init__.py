"""The kinds of random program. A new one is a function from a seed to a source, and a row.

A program has no undefined behaviour and prints a checksum. With no argument it makes its training
run. With "all" it also takes the paths that training never sees, and takes them early, because the
unwinding oracle watches only the start.
"""
from collections import namedtuple
from functools import partial

from . import cold_paths, csmith, fast_paths, interpreters, resumed_loops, tangles, threaded_code

Kind = namedtuple("Kind", "write suffixes share")
C, CPP, BOTH = ["c"], ["cpp"], ["c", "cpp"]
KINDS = {
    "csmith": Kind(csmith.program, C, 2),
    "exceptions": Kind(partial(tangles.program, "exceptions"), CPP, 2),
    "setjmp": Kind(partial(tangles.program, "setjmp"), C, 1),
    "goto": Kind(partial(tangles.program, "goto"), C, 1),
    "resumed-loops": Kind(resumed_loops.program, C, 2),
    "cold-paths": Kind(cold_paths.program, [*BOTH, *CPP], 4),
    "fast-paths": Kind(fast_paths.program, BOTH, 4),
    "threaded-code": Kind(threaded_code.program, BOTH, 3),
    "switch-loop": Kind(interpreters.switch_loop, BOTH, 2),
    "unreachable-default": Kind(interpreters.unreachable_default, BOTH, 1),
    "computed-goto": Kind(interpreters.computed_goto, BOTH, 2),
    "call-loop": Kind(interpreters.call_loop, BOTH, 1),
    "tail-calls": Kind(interpreters.tail_calls, BOTH, 1),
    "tree-walker": Kind(interpreters.tree_walker, BOTH, 1),
}
