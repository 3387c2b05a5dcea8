"""Finds the order of the `fixed` policy, by hill-climbing on one list for many modules at once."""
import statistics
from pathlib import Path

from harness.cache import write_whole
from harness.process import run
from harness.product import tool
from training.corpus import TRAINING
from training.models import SHIPPED
from training.phases.sizes import count_instructions, sample_of

MODULES, MODULE_BYTES, ROUNDS = 8, 100_000, 2
LEAST_GAIN = 0.0005  # less does not pay for a pass in every compile


def read_moves() -> dict[str, str]:
    """The pipeline of each move, by its name."""
    return dict(map(str.split, run([tool(), "--phase-moves"]).text.splitlines()))


def modules() -> list[Path]:
    """The largest that are small enough, half of them in C++."""
    def largest(is_cxx: bool) -> list[Path]:
        units = [sample_of(program, MODULE_BYTES) for program in TRAINING
                 if program.is_cxx == is_cxx]
        return sorted((unit for unit in units if unit.stat().st_size <= MODULE_BYTES),
                      key=lambda unit: unit.stat().st_size)[-MODULES // 2:]

    return largest(False) + largest(True)


def train() -> None:
    moves, units = read_moves(), modules()

    def size_after(order: list[str]) -> float:
        passes = "-passes=" + ",".join(moves[move] for move in order)
        return statistics.geometric_mean(
            count_instructions(run(["opt-22", passes, "-S", unit]).text) for unit in units)

    # The stock pipeline is always in the list, since it lowers what the code generator cannot.
    order = ["SROA", "DEFAULT_OZ"]
    size = size_after(order)
    for move in [move for move in moves if move != "DEFAULT_OZ"] * ROUNDS:
        longer = [[*order[:at], move, *order[at:]]
                  for at in (order.index("DEFAULT_OZ"), len(order))]
        best_size, best = min((size_after(each), each) for each in longer)
        if best_size < size * (1 - LEAST_GAIN):
            size, order = best_size, best
    text = "// Made by python3 -m training.phases order.\n" + "".join(f"{m},\n" for m in order)
    write_whole(SHIPPED / "fixed_order.inc", text.encode())
    print(f"order: {len(order)} steps leave {size / size_after(['DEFAULT_OZ']):.1%} of the "
          f"instructions of default<Oz> in {len(units)} training modules")
