"""The build of pgoco that is under test, and the programs of its LLVM."""
import os
import subprocess
from pathlib import Path

BUILD = Path(os.environ.get("PGOCO_BUILD", Path(__file__).resolve().parents[3] / "build")).resolve()


def llvm(program):
    return str((BUILD / "llvm").resolve() / program)


def llvm_major():
    return subprocess.check_output([llvm("llvm-config"), "--version"], text=True).split(".")[0]
