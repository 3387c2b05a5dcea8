"""python3 -m training.branches.speed: what prediction does to programs that no model has seen."""
import argparse
import re
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from harness import valgrind
from harness.build import objects_in, padding_flag
from harness.compilers import CLANG
from harness.intervals import mean_ratio
from harness.process import ROOT, run, run_main
from harness.product import plugin_flags
from harness.tables import percent, print_heading, print_row, with_interval
from harness.timing import BINARY, Speed, emptying, race, shell
from training.branches import plots
from training.branches.labels import profiled
from training.corpus import Program
from training.corpus.program import SHELL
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


def gains(speeds: dict[str, Speed]) -> dict[str, list[float]]:
    """For each link, the base's total time over the variant's."""
    return {variant: [sum(base) / sum(own) for base, own in zip(speeds[BASE].seconds, each.seconds)]
            for variant, each in speeds.items()}


def speed(program: Program, variants: Sequence[str], rounds: int) -> dict[str, list[float]]:
    built = {variant: executables(program, variant) for variant in variants}
    with tempfile.TemporaryDirectory() as scratch:
        script, folder = Path(scratch) / "workload", Path(scratch) / "run"
        script.write_text(program.workload)
        link = shell(["ln", "-s", BINARY, program.name], folder)
        work = shell([*SHELL, script], folder, program.environment(f"./{program.name}"))
        workload = {"prepare": emptying(folder), "run": f"({link}) && {work}"}
        return gains(race(program.name, built, {"workload": workload}, rounds))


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
    commands = {file: program.compile_command(file, [f"@{BINARY}"], Path("/dev/null"))
                for file in program.files()}
    files = {str(file): {"run": shell(each, program.source())} for file, each in commands.items()}
    with tempfile.TemporaryDirectory() as scratch:
        flag_files = {variant: [Path(scratch) / variant] for variant in variants}
        for variant, (path,) in flag_files.items():
            path.write_text(shlex.join(flags_of(program, variant)))
        ratios = gains(race(program.name, flag_files, files, rounds))
    return {variant: [1 / gain for gain in each] for variant, each in ratios.items()}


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
