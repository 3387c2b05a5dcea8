"""Function orders compared. Each is another link of the same objects, which pgoco has laid out."""
from pathlib import Path

from . import build, report, valgrind
from .cache import cached
from .counts import recordings
from .process import Command, run
from .product import plugin, tool
from .program import Program
from .tables import percent, table, with_interval
from .timing import measure_speed
from .variants import PGOCO

SOLVERS = ["ph", "c3", "sarsa", "auto"]
UNORDERED = "no ordering"

# A cache with a line for each page is a TLB. This one has 64 entries and is fully associative.
ITLB = "262144,64,4096"


def ordering_file(program: Program, solver: str) -> Path:
    def make(folder: Path) -> None:
        run([tool(), "order", first_link, "--solver", solver, "-o", folder / "order"])

    first_link = build.linked(program, PGOCO, None)
    inputs = first_link, solver, tool().read_bytes()
    return cached(f"{program.name}/order", inputs, make) / "order"


def link_flags(program: Program) -> dict[str, Command]:
    return {UNORDERED: ["-Wl,--call-graph-profile-sort=none"],
            "CDSort, LLVM's graph": [f"-Wl,-mllvm,-load={plugin()},-mllvm,-pgoco-funcorder=false"],
            "CDSort, pgoco's graph": [],
            **{solver: [f"-Wl,--symbol-ordering-file={ordering_file(program, solver)}",
                        "-Wl,--no-warn-symbol-ordering"]
               for solver in SOLVERS}}


def count_misses(program: Program, binary: Path, cache: str) -> int:
    folders = recordings(program, binary, valgrind.counting, cache)
    return sum(valgrind.read_totals(folder)["l1i_misses"] for folder in folders)


def miss_column(program: Program, cache: str) -> dict[str, str]:
    """Of the link as a user makes it, with no padding."""
    misses = {name: count_misses(program, build.linked(program, PGOCO, None, flags), cache)
              for name, flags in link_flags(program).items()}
    first = misses.pop(UNORDERED)
    return {UNORDERED: f"{first:,}",
            **{name: percent(count / first) for name, count in misses.items()}}


def speed_column(program: Program, paddings: int, rounds: int) -> dict[str, str]:
    binaries = {name: [build.linked(program, PGOCO, padding, flags) for padding in range(paddings)]
                for name, flags in link_flags(program).items()}
    binaries[report.CONTROL] = [build.twin(program, each) for each in binaries[UNORDERED]]
    speeds = measure_speed(program, binaries, rounds)
    return {name: with_interval(speeds[name].overall) for name in list(speeds)[1:]}


def orderings_table(programs: list[Program], measures: list[str], paddings: int,
                    rounds: int) -> str:
    rows = []
    columns: dict[str, dict[str, str]] = {}
    for program in programs:
        if "counts" in measures:
            columns["L1i misses"] = miss_column(program, valgrind.L1)
            columns["iTLB misses"] = miss_column(program, ITLB)
        names = list(link_flags(program))
        if "speed" in measures:
            columns["speed"] = speed_column(program, paddings, rounds)
            names.append(report.CONTROL)
        rows += [[program.title, name, *(column.get(name, "") for column in columns.values())]
                 for name in names]
    return table(["program", "order", *columns], rows)
