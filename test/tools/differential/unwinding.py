"""Runs programs under ../unwinding-oracle.c."""
import subprocess
from pathlib import Path

from .toolchain import llvm

SOURCE = Path(__file__).resolve().parents[1] / "unwinding-oracle.c"


def build_oracle(folder):
    library = Path(folder).resolve() / "unwinding-oracle.so"
    subprocess.run([llvm("clang"), "-O1", "-shared", "-fPIC", SOURCE, "-o", library], check=True)
    return library


def watched(command, oracle, steps):
    # Lazy binding would run parts of the PLT that the oracle does not know.
    return ["env", f"LD_PRELOAD={oracle}", "LD_BIND_NOW=1", f"CHECK_UNWINDING_STEPS={steps}",
            *command]
