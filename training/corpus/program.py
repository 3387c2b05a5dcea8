"""How a program of the corpus is fetched, compiled and run."""
import shlex
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.cache import cached
from harness.compilers import CLANG
from harness.debian import prepared_source
from harness.process import Command, Outcome, run
from training.corpus.inputs import input_directory

# Some of the programs predate clang's stricter defaults.
C_DIALECT = ["-std=gnu11", "-fcommon", "-Wno-implicit-function-declaration", "-Wno-implicit-int",
             "-Wno-incompatible-pointer-types", "-Wno-int-conversion", "-Wno-return-mismatch"]
CXX_DIALECT = ["-std=gnu++14"]

SHELL = ["bash", "-eo", "pipefail"]  # of workloads


@dataclass(frozen=True)
class Program:
    name: str
    package: str  # Debian's source package
    sources: str  # patterns, relative to the top of the package
    workload: str  # a shell script, which finds $PROGRAM, $SOURCE, $INPUTS and $SCRIPTS
    flags: str = ""
    libraries: str = ""
    prepare: str = ""  # a shell script that stands in for the package's own configuration
    held_out: bool = False

    def cached(self, name: str, inputs: object, make: Callable[[Path], object]) -> Path:
        """A folder for something that is made of this program, as its recipe now stands."""
        recipe = self.package, self.sources, self.flags, self.prepare
        return cached(f"corpus/{self.name}/{name}", (recipe, inputs), make)

    @property
    def is_cxx(self) -> bool:
        return any(not pattern.endswith(".c") for pattern in self.sources.split())

    @property
    def link_flags(self) -> list[str]:
        return ["-fuse-ld=lld", "-lm", *self.libraries.split(), *["-lstdc++"] * self.is_cxx]

    def source(self) -> Path:
        def prepare(folder: Path) -> None:
            run(["bash", "-ec", self.prepare], folder, {"CC": CLANG.command})

        return prepared_source(f"corpus/{self.name}", self.package, self.prepare, prepare)

    def files(self) -> list[Path]:
        top = self.source()
        return [file.relative_to(top) for pattern in self.sources.split()
                for file in sorted(top.glob(pattern))]

    def compile_command(self, file: Path, flags: Sequence[str], output: Path) -> Command:
        """For the folder of the source."""
        dialect = C_DIALECT if file.suffix == ".c" else CXX_DIALECT
        return [CLANG.command, *flags, "-c", "-w", "-DNDEBUG", *shlex.split(self.flags), file,
                *dialect, "-o", output]

    def compile(self, file: Path, flags: Sequence[str], output: Path) -> Outcome:
        return run(self.compile_command(file, flags, output), self.source())

    def bitcode(self, level: str = "-O2") -> list[Path]:
        """Each file as the front end hands it to the optimiser at this level."""
        def compile_all(folder: Path) -> None:
            for file in self.files():
                self.compile(file, flags, folder / f"{'-'.join(file.parts)}.bc")

        flags = [level, "-Xclang", "-disable-llvm-passes", "-emit-llvm"]
        return sorted(self.cached("bitcode", flags, compile_all).glob("*.bc"))

    def link(self, arguments: Command, executable: Path) -> None:
        run([CLANG.command, *arguments, *self.link_flags, "-o", executable])

    def environment(self, launch: str) -> dict[str, str]:
        """Of the workload, which runs in an empty folder."""
        return {"PROGRAM": launch, "SOURCE": str(self.source()), "INPUTS": str(input_directory()),
                "SCRIPTS": str(Path(__file__).parent / "scripts"), "LC_ALL": "C"}

    def run(self, executable: Path, wrapper: Sequence[str] = ()) -> Outcome:
        """Runs the workload, with `wrapper` before each start of the program.

        Its output is the same for every correct build.
        """
        with tempfile.TemporaryDirectory() as scratch:
            (Path(scratch) / self.name).symlink_to(executable.resolve())
            return run([*SHELL, "-c", self.workload], Path(scratch),
                       self.environment(" ".join([*wrapper, f"./{self.name}"])))

    def record_profile(self, arguments: Command, folder: Path) -> Path:
        """Links with instrumentation, and runs the workload."""
        self.link([CLANG.instrument, *arguments], folder / "counting")
        self.run(folder / "counting", CLANG.recording_in(folder))
        CLANG.merge(folder)
        return folder / "profdata"

    def profile(self) -> Path:
        """For -O2. It is of the very workload that is measured, which favours PGO."""
        return self.cached("profile", self.workload, lambda folder: self.record_profile(
            ["-O2", *self.bitcode()], folder)) / "profdata"
