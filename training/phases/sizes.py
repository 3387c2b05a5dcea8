"""Runs the policies of pgo-co-phases on the corpus."""
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.process import run
from harness.product import opt
from training.corpus import Program
from training.measuring import object_bytes


@dataclass
class Shrunk:
    instructions: int
    size: int
    seconds: float
    steps: int = 0  # to convergence


def units_of(program: Program) -> list[Path]:
    """As -Oz hands them to the optimiser, so that default<Oz> is at its best."""
    return program.bitcode("-Oz")


def sample_of(program: Program, most_bytes: int) -> Path:
    """Its largest unit that is small enough to search, or else its smallest."""
    units = sorted(units_of(program), key=lambda unit: (unit.stat().st_size, unit.name))
    return [units[0], *(unit for unit in units if unit.stat().st_size <= most_bytes)][-1]


def count_instructions(ir: str) -> int:
    return len(re.findall(r"^  [^ \]]", ir, re.M))


def shrink(unit: Path, *flags: str, result: Path) -> Shrunk:
    """`flags` are for opt, and `result` is where the object goes."""
    with tempfile.TemporaryDirectory() as scratch:
        ir = Path(scratch) / "ir"
        outcome = opt(*flags, "-pass-remarks=pgoco", unit, "-o", ir)
        run(["llc-22", "-filetype=obj", "-relocation-model=pic", ir, "-o", result])
        instructions = count_instructions(run(["llvm-dis-22", ir, "-o", "-"]).text)
    steps = re.search(rb"converging after (\d+)", outcome.errors)
    return Shrunk(instructions, object_bytes([result]), outcome.seconds,
                  int(steps[1]) if steps else 0)
