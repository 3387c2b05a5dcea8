"""The build of pgoco that is measured: the folder that PGOCO_BUILD names, or else build/."""
import functools
import os
import shutil
from pathlib import Path

from .cache import cached
from .process import ROOT, Failure, Outcome, progress, run

CHOSEN_BUILD = os.environ.get("PGOCO_BUILD")
BUILD = Path(CHOSEN_BUILD or ROOT / "build").resolve()


def build_pgoco(packages: list[str]) -> None:
    """Also installs the Debian packages that are missing. A chosen build is taken as it is."""
    progress("checking packages" if CHOSEN_BUILD else "building pgoco")
    run([ROOT / "scripts" / ("install-packages" if CHOSEN_BUILD else "build"), *packages])


def built(name: str) -> Path:
    if not (BUILD / name).exists():
        raise Failure(f"{BUILD} has no {name}; run scripts/build, or set PGOCO_BUILD")
    return BUILD / name


def tool() -> Path:
    return built("pgoco")


@functools.cache
def plugin() -> Path:
    """A copy whose path follows from its bytes, so a flag that names it is a sound cache key."""
    files = [built("libpgoco.so"), built("pgoco.cfg")]
    copies = cached("pgoco/plugin", [file.read_bytes() for file in files],
                    lambda folder: [shutil.copy(file, folder) for file in files])
    return copies / files[0].name


def plugin_flags(**options: object) -> list[str]:
    """For clang without LTO. pass_log="x" stands for -pgoco-pass-log=x."""
    return [f"-fpass-plugin={plugin()}",
            *(word for name, value in options.items()
              for word in ("-mllvm", f"-pgoco-{name.replace('_', '-')}={value}"))]


def opt(*arguments: str | Path, folder: Path | None = None) -> Outcome:
    return run(["opt-22", f"-load-pass-plugin={plugin()}", *arguments], folder)


def config_flag() -> str:
    return f"--config={plugin().with_name('pgoco.cfg')}"
