"""How each compiler is told to record a profile and to use it."""
from abc import ABC, abstractmethod
from pathlib import Path

from .process import run


class Compiler(ABC):
    command: str
    link_flags: list[str]
    instrument: str
    lto: str

    @abstractmethod
    def recording_in(self, folder: Path) -> list[str]:
        """What goes before an instrumented program, so that it writes its counts there."""

    def merge(self, folder: Path, *earlier: Path) -> None:
        """Makes a profile of the counts in the folder, and of the profiles in earlier ones."""

    @abstractmethod
    def use(self, folder: Path) -> list[str]:
        """The flags that compile with the folder's profile."""


class Clang(Compiler):
    command = "clang-22"
    link_flags = ["-fuse-ld=lld"]
    lto = "-flto=thin"

    def __init__(self, instrument: str) -> None:
        self.instrument = instrument

    def recording_in(self, folder: Path) -> list[str]:
        return ["env", f"LLVM_PROFILE_FILE={folder}/%m.profraw"]

    def merge(self, folder: Path, *earlier: Path) -> None:
        counts = [*sorted(folder.glob("*.profraw")), *(each / "profdata" for each in earlier)]
        run(["llvm-profdata-22", "merge", *counts, "-o", folder / "profdata"])

    def use(self, folder: Path) -> list[str]:
        return [f"-fprofile-use={folder}/profdata"]


class Gcc(Compiler):
    """The counts of 0001.o are in 0001.gcda, so all builds must name their objects alike."""

    command = "gcc"
    link_flags = []
    instrument = "-fprofile-generate"
    lto = "-flto=auto"

    def recording_in(self, folder: Path) -> list[str]:
        return ["env", f"GCOV_PREFIX={folder}", "GCOV_PREFIX_STRIP=99"]

    def use(self, folder: Path) -> list[str]:
        return ["-fprofile-use", "-fprofile-correction", "-dumpdir", f"{folder}/"]


CLANG = Clang("-fprofile-generate")
CLANG_FRONT_END = Clang("-fprofile-instr-generate")
GCC = Gcc()
