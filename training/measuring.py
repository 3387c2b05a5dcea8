"""What the evaluations share."""
from collections.abc import Sequence
from pathlib import Path

from harness.process import ROOT, run
from training.corpus import HELD_OUT, Program

LUA = Program("lua", "lua5.4", "src/l[!u]*.c src/lua.c src/lun*.c src/lut*.c",
              f'for script in "{ROOT}"/bench/programs/lua/test/*; do $PROGRAM "$script" 1; done',
              flags="-DLUA_USE_POSIX -Dluai_makeseed(L)=7", held_out=True)
UNSEEN = [*HELD_OUT, LUA]


def object_bytes(objects: Sequence[Path]) -> int:
    """Code, unwind tables and data."""
    text, data = run(["llvm-size-22", "--totals", *objects]).text.splitlines()[-1].split()[:2]
    return int(text) + int(data)
