"""Runs commands and reports what they cost."""
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
CORES = sorted(os.sched_getaffinity(0))

Command = Sequence[str | Path]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Failure(Exception):
    """Something that the user can put right. It is reported without a traceback."""


@dataclass(frozen=True)
class Outcome:
    output: bytes
    errors: bytes
    seconds: float  # of processor time
    peak_kilobytes: int

    @property
    def text(self) -> str:
        return self.output.decode(errors="replace")


def run(
    command: Command,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    meanwhile: Callable[[], object] | None = None,
    given: Path = Path(os.devnull),
) -> Outcome:
    with (given.open() as source, tempfile.TemporaryFile() as output,
          tempfile.TemporaryFile() as errors):
        child = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=source,
            stdout=output,
            stderr=errors,
        )
        try:
            if meanwhile:
                meanwhile()
            _, child.returncode, usage = os.wait4(child.pid, 0)
        finally:
            child.kill()
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            said = (output.read()[-2000:] + errors.read()[-2000:]).decode(errors="replace")
            raise Failure(f"{' '.join(map(str, command))[:400]} failed:\n{said}")
        seconds = usage.ru_utime + usage.ru_stime
        return Outcome(output.read(), errors.read(), seconds, usage.ru_maxrss)


def run_main(main: Callable[[], None]) -> None:
    try:
        main()
    except (Failure, OSError, ValueError) as error:
        sys.exit(f"\nerror: {error}")


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(len(CORES)) as pool:
        return list(pool.map(work, items))


def on_one_core(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """All at once, so that whatever else slows the machine slows them alike."""
    with ThreadPoolExecutor(len(items), "", os.sched_setaffinity, (0, CORES[-1:])) as pool:
        return list(pool.map(work, items))


def progress(message: str) -> None:
    print(f"\r\x1b[K{message}" if sys.stderr.isatty() else f"{message}\n", end="", file=sys.stderr)
