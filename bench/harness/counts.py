"""What can be counted exactly of a build: events on the test workloads, and sizes of code."""
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from . import valgrind
from .cache import cached
from .process import Failure, on_all_cores, progress, run
from .program import Program

COUNTING_SCALE = 1
LINE_BYTES = 64

Recorder = Callable[[Path, str | None], list[str]]  # valgrind.counting or valgrind.tracing


def code_ranges(binary: Path) -> list[range]:
    listing = run(["llvm-readobj-22", "--elf-output-style=JSON", "--sections", binary]).output
    sections = [each["Section"] for each in json.loads(listing)[0]["Sections"]]
    return [
        range(each["Address"], each["Address"] + each["Size"])
        for each in sections
        if any(flag["Name"] == "SHF_EXECINSTR" for flag in each["Flags"]["Flags"])
    ]


def text_bytes(binary: Path) -> int:
    return sum(map(len, code_ranges(binary)))


def recordings(
    program: Program, binary: Path, recorder: Recorder, l1i: str | None = None
) -> list[Path]:
    """For each test workload, a folder with valgrind's files and what the program `printed`."""

    def recording(workload: Path) -> Path:
        def record(folder: Path) -> None:
            progress(f"{program.name}: counting {workload.stem}")
            # A first run may fill a cache, such as Python's of bytecode, and so cost more.
            program.execute([binary], workload, COUNTING_SCALE)
            outcome = program.execute([*recorder(folder, l1i), binary], workload, COUNTING_SCALE)
            (folder / "printed").write_bytes(outcome.output)

        inputs = binary, workload.read_bytes(), recorder(Path(), l1i)
        return cached(f"{program.name}/counts", inputs, record)

    return on_all_cores(recording, program.workloads("test"))


def measure_counts(program: Program, binary: Path) -> dict[str, int]:
    """Sums over the test workloads. Hot text is the binary's cache lines that any of them ran."""
    folders = recordings(program, binary, valgrind.tracing, valgrind.L1)
    code = code_ranges(binary)
    lines = {address // LINE_BYTES for folder in folders
             for address in valgrind.read_executions(folder, binary, code)}
    return {
        **sum(map(valgrind.read_totals, folders), Counter()),
        "taken_branches": sum(map(valgrind.read_taken_branches, folders)),
        "hot_text": LINE_BYTES * len(lines),
        "total_text": text_bytes(binary),
    }


def count_quickly(program: Program, binaries: dict[str, Path]) -> dict[str, dict[str, int]]:
    """Only instructions and the size of text. Every build must print what the first does."""
    workloads = program.workloads("test")
    printed: dict[Path, bytes] = {}
    counts = {}
    for name, binary in binaries.items():
        each = {}
        for workload, folder in zip(workloads, recordings(program, binary, valgrind.counting)):
            output = (folder / "printed").read_bytes()
            if printed.setdefault(workload, output) != output:
                raise Failure(f"{program.name}: {name} prints something else on {workload.name}")
            each[workload.stem] = valgrind.read_totals(folder)["instructions"]
        counts[name] = {"instructions": sum(each.values()), **each, "all text": text_bytes(binary)}
    return counts
