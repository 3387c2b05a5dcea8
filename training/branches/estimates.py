"""What LLVM believes of each branch, with or without a predictor's weights."""
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from harness.product import opt
from training.branches.samples import Array, Branch

FUNCTION = re.compile(r"Printing analysis 'Branch Probability Analysis' for function '(.*)':")
EDGE = re.compile(r'\s*edge %"?(.+?)"? -> %(.+) probability is (0x\w+)')


def estimates(module: Path, branches: Sequence[Branch], settings: str | None) -> list[Array]:
    """For each branch, the probabilities of its ways after `pgo-co-predict<settings>`, if any."""
    before = "" if settings is None else f"pgo-co-predict<{settings}>,"
    passes = f"-passes={before}function(print<branch-prob>)"
    report = opt(passes, "-disable-output", module).errors.decode(errors="replace")
    edges: dict[tuple[str, str], list[tuple[str, int]]] = {}
    function = ""
    for line in report.splitlines():
        if match := EDGE.match(line):
            edges.setdefault((function, match[1]), []).append((match[2], int(match[3], 16)))
        elif match := FUNCTION.match(line):
            function = match[1]
    return [by_way(branch, edges[branch.place]) for branch in branches]


def by_way(branch: Branch, edges: list[tuple[str, int]]) -> Array:
    """Each of several edges to one block is listed with the sum of them all."""
    ways = np.zeros(len(branch.counts))
    for way, (_, probability) in set(zip(branch.way_of, edges, strict=True)):
        ways[way] += probability
    return ways / ways.sum()
