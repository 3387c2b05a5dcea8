"""Speed, as `pgoco compare` measures it."""
import shlex
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .intervals import Ratio, compare, speedup_of
from .process import Command, progress
from .program import Program

TIMING_SCALE = 10
BINARY = "{}"

Workload = dict[str, str]  # a shell command for each of run, prepare and client that it has


@dataclass(frozen=True)
class Speed:
    overall: Ratio
    by_workload: dict[str, float]
    seconds: list[list[float]]  # for each link, a row of workloads


def shell(command: Command, folder: Path = Path(), environment: Mapping[str, str] = {}) -> str:
    variables = [f"{name}={value}" for name, value in environment.items()]
    words = shlex.join([*variables, *map(str, command)])
    return f"cd {shlex.quote(str(folder))} && exec env {words}"


def emptying(folder: Path) -> str:
    return "rm -rf {0} && mkdir {0}".format(shlex.quote(str(folder)))


def workload_flags(workloads: Mapping[str, Workload]) -> list[str]:
    return [f"--{flag}={command}" for each in workloads.values() for flag, command in each.items()]


def race(title: str, builds: Mapping[str, Sequence[Path]], workloads: Mapping[str, Workload],
         rounds: int) -> dict[str, Speed]:
    """The speed of each build over the first. Each has as many links, which are the samples."""
    progress(f"{title}: timing")
    links = len(next(iter(builds.values())))
    results = compare([
        "--control=false", f"--rounds={rounds}", f"--links={links}" if links > 1 else "--samples=1",
        *workload_flags(workloads), *(binary for each in builds.values() for binary in each)])
    return {name: Speed(speedup_of(result), dict(zip(workloads, result["by_workload"])),
                        result["seconds"])
            for name, result in zip(builds, results)}


def workloads_of(program: Program, scratch: Path) -> dict[str, Workload]:
    def commands(path: Path) -> Workload:
        call = program.invocation([BINARY], path, TIMING_SCALE)
        if call.stage:
            return {"prepare": f"{emptying(scratch)} && {shell(call.stage, scratch)}",
                    "run": f"{shell(call.command, scratch, call.environment)} < input"}
        client = {"client": shell(call.client)} if call.client else {}
        return {"run": shell(call.command, environment=call.environment), **client}

    return {path.stem: commands(path) for path in program.workloads("test")}


def measure_speed(program: Program, builds: dict[str, list[Path]], rounds: int) -> dict[str, Speed]:
    with tempfile.TemporaryDirectory() as scratch:
        return race(program.name, builds, workloads_of(program, Path(scratch) / "run"), rounds)
