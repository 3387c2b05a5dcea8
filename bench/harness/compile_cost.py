"""The compiler's time and memory, from builds that run side by side."""
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import build
from .intervals import Ratio, mean_ratio
from .process import Outcome, on_one_core, progress
from .program import Program
from .variants import Variant


@dataclass(frozen=True)
class CompileCost:
    time: Ratio
    memory: float


def build_anew(program: Program, variant: Variant) -> list[Outcome]:
    compiler, flags = variant.compiler, build.compile_flags(program, variant)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        steps = [
            build.compile_unit(program, compiler, [*unit, *flags], folder, number)
            for number, unit in enumerate(program.units(compiler))
        ]
        link_flags = [*build.link_flags(program, variant), "-Wl,--threads=1"]
        objects = build.objects_in(folder)
        return [*steps, build.link(program, compiler, objects, link_flags, folder / "program")]


def measure_compile_cost(
    program: Program, variants: list[Variant], rounds: int
) -> list[CompileCost]:
    """The cost of compiling and linking each variant, over that of the first."""
    builds = []
    for turn in range(rounds):
        progress(f"{program.name}: timing the compiler, round {turn + 1} of {rounds}")
        builds.append(on_one_core(partial(build_anew, program), variants))
    seconds = [[sum(step.seconds for step in steps) for steps in each] for each in builds]
    peaks = [max(step.peak_kilobytes for step in steps) for steps in builds[0]]
    return [
        CompileCost(mean_ratio([each[i] / each[0] for each in seconds]), peaks[i] / peaks[0])
        for i in range(len(variants))
    ]
