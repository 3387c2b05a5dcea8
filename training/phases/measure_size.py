"""python3 -m training.phases.measure_size: the policies of pgo-co-phases against default<Oz>.

It takes every module of the programs that were not trained on. Each program is then linked and
must print what it prints after default<Oz>.
"""
import argparse
import statistics
import tempfile
from pathlib import Path

from harness.process import Failure, run_main
from harness.tables import percent, print_row
from training.corpus import Program
from training.measuring import UNSEEN
from training.phases.sizes import Shrunk, sample_of, shrink, units_of

SAMPLE_BYTES = 100_000


def passes_for(variant: str) -> list[str]:
    if variant == "size":
        return ["-passes=default<Oz>", "-pgoco-phases=size"]
    if variant == "Oz":
        return ["-passes=default<Oz>"]
    return [f"-passes=pgo-co-phases<policy={variant}>"]


def measure(program: Program, variants: list[str], sampled: bool) -> list[list[Shrunk]]:
    results: list[list[Shrunk]] = [[] for _ in variants]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in variants]
        for unit in units_of(program):
            if sampled and unit != sample_of(program, SAMPLE_BYTES):
                shrink(unit, *passes_for("Oz"), result=Path(scratch) / f"{unit.stem}.o")
                continue
            for variant, folder, result in zip(variants, folders, results):
                result.append(shrink(unit, *passes_for(variant), result=folder / f"{unit.stem}.o"))
        outputs = []
        for variant, folder in zip(variants, folders):
            program.link(sorted([*folder.glob("*.o"), *Path(scratch).glob("*.o")]),
                         folder / "program")
            outputs.append(program.run(folder / "program").output)
            if outputs[-1] != outputs[0]:
                raise Failure(f"{program.name} prints something else after {variant}")
    return results


def ratio(mine: list[Shrunk], baseline: list[Shrunk], field: str) -> float:
    return float(sum(getattr(each, field) for each in mine) /
                 sum(getattr(each, field) for each in baseline))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*",
                        default=["Oz", "manual", "predict", "fixed", "search", "size"],
                        help="POLICY[;PARAMETER...], size for -pgoco-phases=size, or Oz as control")
    parser.add_argument("--sample", action="store_true",
                        help="one module of up to 100 KB of each program")
    arguments = parser.parse_args()
    results = []
    for program in UNSEEN:
        baseline, *others = measure(program, ["Oz", *arguments.variants], arguments.sample)
        results.append([(each, baseline) for each in others])
        print_row(program.name, *(f"{percent(ratio(each, baseline, 'instructions'), 2)}, "
                                  f"{percent(ratio(each, baseline, 'size'), 2)}"
                                  for each in others))
    print_row("policy", "IR instructions", "object bytes", "steps to converge", "time")
    for variant, pairs in zip(arguments.variants, zip(*results)):
        instructions, size, seconds = (
            statistics.geometric_mean(ratio(mine, baseline, field) for mine, baseline in pairs)
            for field in ("instructions", "size", "seconds"))
        steps = statistics.fmean(each.steps for mine, _ in pairs for each in mine)
        print_row(variant, percent(instructions, 2), percent(size, 2), f"{steps:.1f}",
                  f"{seconds:.2f}x")


if __name__ == "__main__":
    run_main(main)
