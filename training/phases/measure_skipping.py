"""python3 -m training.phases.measure_skipping: what skip, levels and fast save and cost.

Whole compiles of programs that were not trained on take turns file by file. Each build must print
what the baseline prints, and valgrind counts the instructions that it runs.
"""
import argparse
import random
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import valgrind
from harness.build import objects_in
from harness.intervals import mean_ratio
from harness.process import Failure, run_main
from harness.product import plugin_flags
from harness.tables import percent, print_row, with_interval
from training.corpus import Program
from training.measuring import UNSEEN, object_bytes


@dataclass
class Cost:
    seconds: list[float]  # for each round
    instructions: int = 0
    size: int = 0


def count_instructions(program: Program, folder: Path) -> tuple[int, bytes]:
    """And what the program prints."""
    program.link(objects_in(folder), folder / "program")
    output = program.run(folder / "program", valgrind.counting(folder)).output
    return valgrind.read_totals(folder)["instructions"], output


def measure(program: Program, variants: list[list[str]], rounds: int) -> list[Cost]:
    generator = random.Random(0)
    costs = [Cost([0] * rounds) for _ in variants]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in variants]
        for turn in range(rounds):
            for number, file in enumerate(program.files()):
                for i in generator.sample(range(len(variants)), len(variants)):
                    costs[i].seconds[turn] += program.compile(
                        file, variants[i], folders[i] / f"{number}.o").seconds
        outputs = set()
        for cost, folder in zip(costs, folders):
            cost.size = object_bytes(objects_in(folder))
            cost.instructions, output = count_instructions(program, folder)
            outputs.add(output)
    if len(outputs) > 1:
        raise Failure(f"the builds of {program.name} differ in their output")
    return costs


def variant_flags(variant: str) -> list[str]:
    phases, _, threshold = variant.partition("@")
    return plugin_flags(phases=phases, threshold=threshold or 0)


def summarise(variant: str, pairs: list[tuple[Cost, Cost]]) -> None:
    time = mean_ratio([mine / base for cost, baseline in pairs
                       for mine, base in zip(cost.seconds, baseline.seconds)])
    counts = [cost.instructions / baseline.instructions for cost, baseline in pairs]
    sizes = [cost.size / baseline.size for cost, baseline in pairs]
    ratios = statistics.geometric_mean(counts), max(counts), statistics.geometric_mean(sizes)
    print_row(variant, with_interval(time, 2), *(percent(ratio, 2) for ratio in ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["off", "skip", "levels", "fast"],
                        help="MODE or MODE@THRESHOLD; off is the control")
    parser.add_argument("--level", choices=["O2", "O3"], default="O3")
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=3)
    parser.add_argument("--profile", action="store_true",
                        help="build at -O2 with a profile of the measured workload")
    arguments = parser.parse_args()
    results = []
    for program in UNSEEN:
        common = (["-O2", f"-fprofile-use={program.profile()}"] if arguments.profile else
                  [f"-{arguments.level}"])
        variants = [common + variant_flags(variant) for variant in ["off", *arguments.variants]]
        baseline, *costs = measure(program, variants, arguments.rounds)
        results.append([(cost, baseline) for cost in costs])
        print_row(program.name, *(f"{percent(sum(each.seconds) / sum(baseline.seconds), 2)}, "
                                  f"{percent(each.instructions / baseline.instructions, 2)}"
                                  for each in costs))
    print_row("mode", "compile time", "instructions run", "worst program", "object bytes")
    for variant, pairs in zip(arguments.variants, zip(*results)):
        summarise(variant, list(pairs))


if __name__ == "__main__":
    run_main(main)
