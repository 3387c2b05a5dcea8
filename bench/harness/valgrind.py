"""Exact counts of what a program executes.

`counting` and `tracing` give the words that go before a command. Each of its processes then leaves
a file in the folder, and the readers add those up.
"""
import re
from collections import Counter
from pathlib import Path

from .process import Failure

L1 = "32768,8,64"  # bytes, ways, and bytes in a line
EVENTS = {"Ir": "instructions", "I1mr": "l1i_misses", "ILmr": "last_level_misses"}


def valgrind(tool: str, folder: Path, l1i: str | None) -> list[str]:
    caches = ["--cache-sim=no"]
    if l1i:
        line = l1i.split(",")[-1]
        caches = ["--cache-sim=yes", f"--I1={l1i}", f"--D1={L1}", f"--LL=8388608,16,{line}"]
    return ["valgrind", f"--tool={tool}", f"--{tool}-out-file={folder}/%p.out",
            f"--log-file={folder}/%p.log", *caches]


def counting(folder: Path, l1i: str | None = None) -> list[str]:
    """For read_totals alone. Cachegrind counts as Callgrind does, and is faster."""
    return valgrind("cachegrind", folder, l1i)


def tracing(folder: Path, l1i: str | None = None) -> list[str]:
    """For every reader. With -v twice, the log tells where each file was loaded."""
    return [*valgrind("callgrind", folder, l1i), "-v", "-v", "--collect-jumps=yes",
            "--dump-instr=yes", "--dump-line=no", "--compress-pos=no", "--compress-strings=no",
            "--skip-plt=no"]


def outputs(folder: Path) -> dict[Path, str]:
    texts = {path: path.read_text(errors="replace") for path in folder.glob("*.out")}
    if not texts:
        raise Failure(f"valgrind left no counts in {folder}")
    return texts


def read_totals(folder: Path) -> Counter[str]:
    """Instructions, and misses if a cache was simulated."""
    totals: Counter[str] = Counter()
    for text in outputs(folder).values():
        names = re.findall(r"^events: (.*)", text, re.M)[0].split()
        counts = re.findall(r"^(?:summary|totals): (.*)", text, re.M)[-1].split()
        totals.update({EVENTS[name]: int(n) for name, n in zip(names, counts) if name in EVENTS})
    return totals


def read_taken_branches(folder: Path) -> int:
    return sum(int(count) for text in outputs(folder).values()
               for count in re.findall(r"^(?:jump|jcnd)=(\d+)", text, re.M))


def load_offset(log: Path, binary: Path) -> int:
    """What was added to the binary's addresses: nothing, unless it is PIE."""
    pattern = rf"Reading syms from {re.escape(str(binary))}\n.* svma (0x\w+), avma (0x\w+)"
    found = re.search(pattern, log.read_text(errors="replace"))
    if not found:
        raise Failure(f"valgrind did not find the code of {binary}")
    return int(found[2], 16) - int(found[1], 16)


def read_executions(folder: Path, binary: Path, code: list[range]) -> Counter[int]:
    """How often each instruction in these ranges of the binary ran, by its address in the file.

    Callgrind gives that address only within .text. For other sections it names no file, and gives
    the address in memory.
    """
    binary = binary.resolve()
    executions: Counter[int] = Counter()
    for path, text in outputs(folder).items():
        offsets = {str(binary): 0, "???": load_offset(path.with_suffix(".log"), binary)}
        offset, previous = None, ""
        for line in text.splitlines():
            if line.startswith("ob="):
                offset = offsets.get(line.removeprefix("ob="))
            # After "calls=" comes the cost of the whole call.
            elif line.startswith("0x") and offset is not None and not previous.startswith("calls="):
                address, *counts = line.split()
                executions[int(address, 16) - offset] += int(counts[0]) if counts else 0
            previous = line
    return Counter({address: count for address, count in executions.items()
                    if count and any(address in each for each in code)})
