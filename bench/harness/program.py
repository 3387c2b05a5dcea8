"""A program of the benchmark: a folder in bench/programs. bench/README.md describes its files."""
import shlex
import socket
import tempfile
import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from .compilers import CLANG, Compiler
from .debian import prepared_source
from .process import ROOT, Command, Failure, Outcome, progress, run

PROGRAMS = ROOT / "bench" / "programs"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def read_settings(name: str) -> dict[str, Any]:
    own = tomllib.loads((PROGRAMS / name / "program.toml").read_text())
    return read_settings(own["like"]) | own if "like" in own else own


@dataclass(frozen=True)
class Invocation:
    """How to run a workload."""

    command: Command
    environment: dict[str, str]
    stage: Command  # fills an empty folder to run in, whose file "input" is read; may be empty
    client: Command  # drives the command as a server; may be empty


class Program:
    def __init__(self, name: str) -> None:
        self.name = name
        self.settings = read_settings(name)
        self.family: str = self.settings.get("like", name)  # whose source and scripts it uses
        self.folder = PROGRAMS / self.family
        self.title: str = self.settings["title"]
        self.link_flags: list[str] = self.settings["link_flags"]

    def workloads(self, purpose: str) -> list[Path]:
        folder = (self.folder / self.settings.get("workloads", ".") / purpose).resolve()
        return sorted(path for path in folder.iterdir() if path.is_file())

    def source_for(self, compiler: Compiler) -> Path:
        """Each compiler configures its own, since a program may use what only that one has."""

        def prepare(folder: Path) -> None:
            (folder / "units").write_bytes(run([script], folder, {"CC": compiler.command}).output)

        script = self.folder / "prepare"
        recipe = script.read_bytes(), compiler.command
        return prepared_source(self.family, self.settings["package"], recipe, prepare)

    @cached_property
    def source(self) -> Path:
        """Where workloads find the program's library and scripts."""
        return self.source_for(CLANG)

    def units(self, compiler: Compiler) -> list[list[str]]:
        """The compiler's arguments for each file."""
        lines = (self.source_for(compiler) / "units").read_text().splitlines()
        units = [shlex.split(line) for line in lines]
        for file, flags in self.settings.get("file_flags", {}).items():
            matches = [unit for unit in units if file in unit]
            if not matches:
                raise Failure(f"{self.name}: file_flags names {file}, which is not compiled")
            matches[0] += flags
        return units

    def invocation(self, launch: Command, workload: Path, scale: int) -> Invocation:
        """`launch` is the binary, behind any commands that wrap it."""
        port = free_port()
        fields = {"workload": workload, "scale": scale, "source": self.source, "port": port}
        command = [*launch, *(word.format(**fields) for word in self.settings["arguments"])]
        environment = {
            name: value.format(**fields)
            for name, value in self.settings.get("environment", {}).items()
        }
        if self.settings.get("refuses_root"):
            command = ["unshare", "--user", *command]
        stage, client = self.folder / "stage", self.settings.get("client")
        return Invocation(
            command,
            environment,
            [stage, workload, str(scale), self.source] if stage.exists() else [],
            [self.folder / client, workload, str(scale), str(port)] if client else [],
        )

    def execute(self, launch: Command, workload: Path, scale: int) -> Outcome:
        call = self.invocation(launch, workload, scale)
        if call.stage:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                run(call.stage, folder)
                return run(call.command, folder, call.environment, given=folder / "input")
        if not call.client:
            return run(call.command, environment=call.environment)
        answers: list[Outcome] = []
        server = run(call.command, None, call.environment, lambda: answers.append(run(call.client)))
        return replace(server, output=answers[0].output)

    def run_own_tests(self, binary: Path) -> str:
        """The last lines of the tests' output. A failure raises Failure."""
        script = self.folder / "own-tests"
        if not script.exists():
            return "ships no tests"
        progress(f"{self.name}: running its own tests")
        return " ".join(run([script, binary], self.source).text.splitlines()[-5:])


def program_names() -> list[str]:
    return sorted(path.parent.name for path in PROGRAMS.glob("*/program.toml"))
