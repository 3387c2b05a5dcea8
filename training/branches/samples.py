"""Reads the features and counts that the plugin extracts from profiled bitcode."""
import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from harness.process import Failure
from harness.product import BUILD, opt

SAMPLES_VERSION = 1
Array = Any

# A branch weighs this power of how often it ran. At 1 a few branches would be all that counts.
HEAT_POWER = 0.65


@dataclass
class Branch:
    place: tuple[str, str]  # function and block
    way_of: list[int]  # for each successor
    counts: Array  # for each way
    rows: Array  # the features of each way
    runs: float
    votes: list[int]  # of each heuristic; none for a switch
    passages: list[list[int]]

    @property
    def is_switch(self) -> bool:
        return not self.votes

    @property
    def shares(self) -> Array:
        return self.counts / self.counts.sum()


@dataclass
class Samples:
    """Of one program."""
    features: list[str] = field(default_factory=list)
    heuristics: list[str] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    functions: list[Any] = field(default_factory=list)  # their statements and links

    def importance(self) -> Array:
        """Of each branch. A program of many branches counts for more, but not in proportion."""
        heat = np.array([branch.runs for branch in self.branches]) ** HEAT_POWER
        return heat / heat.sum() * len(heat) ** 0.5


def read_branch(function: str, line: Any) -> Branch:
    counts = np.bincount(line["way_of"], line["weights"])
    # The optimiser may scale weights up, and solving the flow overrates a loop left by `exit`.
    runs = max(1, min(line["runs"], counts.sum()))
    return Branch((function, line["block"]), line["way_of"], counts,
                  np.array(line["ways"], np.float32), runs, line.get("votes", []),
                  line.get("passages", []))


def extract(module: Path) -> list[Any]:
    with tempfile.TemporaryDirectory() as directory:
        opt("-passes=pgo-co-predict<samples=samples>", "-disable-output", module.resolve(),
            folder=Path(directory))
        with open(Path(directory) / "samples", errors="replace") as file:
            return [json.loads(line) for line in file]


def read_samples(modules: Sequence[Path]) -> Samples:
    samples = Samples()
    for module in modules:
        header, *lines = extract(module)
        if header["version"] != SAMPLES_VERSION:
            raise Failure(f"the plugin in {BUILD} is of another version than these scripts")
        samples.features, samples.heuristics = header["features"], header["heuristics"]
        for line in lines:
            if "function" in line:
                samples.functions.append(line)
            elif any(line["weights"]) and len(line["ways"]) > 1:
                samples.branches.append(read_branch(samples.functions[-1]["function"], line))
    return samples
