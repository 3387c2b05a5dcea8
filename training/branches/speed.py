"""python3 -m training.branches.speed: what prediction does to programs that no model has seen."""
import argparse
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from harness import valgrind
from harness.build import objects_in, padding_flag
from harness.compilers import CLANG
from harness.intervals import mean_ratio
from harness.process import ROOT, run, run_main
from harness.product import plugin_flags
from harness.tables import percent, print_heading, print_row, with_interval
from harness.timing import least_seconds
from training.branches import plots
from training.branches.labels import profiled
from training.corpus import Program
from training.measuring import UNSEEN, object_bytes

BASE, CONTROL, PERFECT, PGO = "-O2", "-O2 again", "perfect", "PGO"
PREDICTORS: dict[str, dict[str, str]] = {
    **{name: {"model": name} for name in ("ball-larus", "wu-larus", "lstm", "trees")},
    "trees, no inlining": {"predict_inlining": "false"},
}
VARIANTS = [*PREDICTORS, PERFECT, PGO]
PADDINGS = range(1, 5)

# By program and variant: one ratio to the base for each independent sample.
Ratios = dict[str, dict[str, list[float]]]


def flags_of(program: Program, variant: str) -> list[str]:
    flags = ["-O2", "-ffunction-sections"]
    if variant in PREDICTORS:
        return flags + plugin_flags(predict="true", **PREDICTORS[variant])
    if variant == PERFECT:
        return [*flags, *plugin_flags(), "-Xclang", "-disable-llvm-passes"]
    if variant == PGO:
        return [*flags, f"-fprofile-use={program.profile()}"]
    return flags


def true_weights(program: Program, folder: Path) -> Path:
    """The final IR with its real branch weights, which are made to pass for estimates."""
    text = run(["llvm-dis-22", profiled(program, "late"), "-o", "-"]).text
    text = text.replace('!"ProfileSummary"', '!"Unused"')
    text = text.replace('!"function_entry_count"', '!"synthetic_function_entry_count"')
    text = re.sub(r"^(attributes #\d+ = \{)( cold)?", r'\1 "pgoco-estimated"', text, flags=re.M)
    (folder / "whole.ll").write_text(text)
    return folder / "whole.ll"


def executables(program: Program, variant: str) -> list[Path]:
    """The same objects at several seeded paddings, so that no lucky address decides."""
    def build(folder: Path) -> None:
        inputs = [true_weights(program, folder)] if variant == PERFECT else program.bitcode()
        run([CLANG.command, "-c", *flags, *inputs], folder)
        for seed in PADDINGS:
            program.link([*objects_in(folder), padding_flag(seed)], folder / str(seed))

    flags = flags_of(program, variant)
    folder = program.cached("prediction", flags, build)
    return [folder / str(seed) for seed in PADDINGS]


def speed(program: Program, variants: Sequence[str], rounds: int) -> dict[str, list[float]]:
    built = {variant: executables(program, variant) for variant in variants}
    races = [{variant: partial(program.run, built[variant][at]) for variant in variants}
             for at in range(len(PADDINGS))]
    times = least_seconds(program.name, races, rounds)
    return {variant: [each[BASE] / each[variant] for each in times] for variant in variants}


def taken(program: Program, variants: Sequence[str], rounds: int) -> dict[str, list[float]]:
    def count(executable: Path) -> int:
        return valgrind.read_taken_branches(program.cached(
            "trace", (executable, program.workload),
            lambda folder: program.run(executable, valgrind.tracing(folder))))

    counts = {variant: count(executables(program, variant)[0]) for variant in variants}
    return {variant: [counts[variant] / counts[BASE]] for variant in variants}


def size(program: Program, variants: Sequence[str], rounds: int) -> dict[str, list[float]]:
    sizes = {variant: object_bytes(objects_in(executables(program, variant)[0].parent))
             for variant in variants if variant != PERFECT}
    return {variant: [sizes[variant] / sizes[BASE]] for variant in sizes}


def compile_time(program: Program, variants: Sequence[str], rounds: int) -> dict[str, list[float]]:
    """From source, with the variants taking turns at each file."""
    variants = [variant for variant in variants if variant not in (PERFECT, PGO)]
    races = [{variant: partial(program.compile, file, flags_of(program, variant), Path("/dev/null"))
              for variant in variants} for file in program.files()]
    times = least_seconds(program.name, races, rounds)
    return {variant: [sum(each[variant] for each in times) / sum(each[BASE] for each in times)]
            for variant in variants}


MEASURES = {"size": size, "taken": taken, "speed": speed, "compile": compile_time}


def report(title: str, ratios: Ratios) -> None:
    print_heading(title, "geometric mean", *ratios)
    for variant in list(next(iter(ratios.values())))[1:]:
        rows = [program[variant] for program in ratios.values()]
        overall = mean_ratio([geometric_mean(sample) for sample in zip(*rows)])
        print_row(variant, with_interval(overall), *(percent(geometric_mean(row)) for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--variant", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=3, metavar="N")
    parser.add_argument("--plots", type=Path, default=ROOT / "build", help="the folder for them")
    arguments = parser.parse_args()
    variants = [BASE, CONTROL, *arguments.variant]
    for name in arguments.measure:
        ratios = {program.name: MEASURES[name](program, variants, arguments.rounds)
                  for program in UNSEEN}
        report(name, ratios)
        if name == "speed":
            plots.bars(arguments.plots / "branch-speed.svg", "speed over -O2", {
                program: {variant: geometric_mean(row[variant]) - 1 for variant in variants[1:]}
                for program, row in ratios.items()})


if __name__ == "__main__":
    run_main(main)
