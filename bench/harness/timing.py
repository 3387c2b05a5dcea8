"""Speed from interleaved, pinned runs."""
import math
import random
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .intervals import Ratio, mean_ratio
from .process import CORES, Failure, Outcome, progress
from .program import Program

TIMING_SCALE = 10

Race = Mapping[str, Callable[[], Outcome]]  # ways to do the same work, by name


def least_seconds(title: str, races: Sequence[Race], rounds: int) -> list[dict[str, float]]:
    """Those of a race take shuffled turns, and must all print the same.

    Interference only ever adds time, so the time of each is its least over the rounds.
    """
    least = [dict.fromkeys(race, math.inf) for race in races]
    printed: dict[int, tuple[str, bytes]] = {}
    generator = random.Random(0)
    for turn in range(rounds):
        progress(f"{title}: timing, round {turn + 1} of {rounds}")
        for number, race in enumerate(races):
            for name in generator.sample(list(race), len(race)):
                outcome = race[name]()
                first, output = printed.setdefault(number, (name, outcome.output))
                if outcome.output != output:
                    raise Failure(f"{title}: {name} and {first} differ in their output")
                least[number][name] = min(least[number][name], outcome.seconds)
    return least


@dataclass(frozen=True)
class Speed:
    overall: Ratio
    by_workload: dict[str, float]


def measure_speed(
    program: Program, binaries: dict[str, list[Path]], rounds: int
) -> dict[str, Speed]:
    """The speed of each entry over the first.

    An entry has one binary for each link padding. Paddings are the independent samples.
    """

    def pinned(binary: Path, workload: Path) -> Outcome:
        return program.execute(["taskset", "-c", str(CORES[-1]), binary], workload, TIMING_SCALE)

    baseline, workloads = next(iter(binaries)), program.workloads("test")
    races = [{name: partial(pinned, binary, workload) for name, binary in zip(binaries, links)}
             for links in zip(*binaries.values()) for workload in workloads]
    times = least_seconds(program.name, races, rounds)

    def speed(name: str) -> Speed:
        ratios, width = [each[baseline] / each[name] for each in times], len(workloads)
        by_padding = [ratios[at:at + width] for at in range(0, len(ratios), width)]
        return Speed(
            mean_ratio([statistics.geometric_mean(row) for row in by_padding]),
            {workload.stem: statistics.geometric_mean(column)
             for workload, column in zip(workloads, zip(*by_padding))},
        )

    return {name: speed(name) for name in binaries}
