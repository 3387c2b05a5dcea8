"""Third-party programs, from Debian's source packages."""
from collections.abc import Callable
from pathlib import Path

from .cache import cached
from .process import ROOT, progress, run


def prepared_source(
    name: str, package: str, recipe: object, prepare: Callable[[Path], object]
) -> Path:
    """The package, unpacked and prepared. Another recipe gives another folder."""

    def make(folder: Path) -> None:
        progress(f"{name}: getting the source")
        run([ROOT / "scripts/debian-source", package, folder])
        prepare(folder)

    return cached(f"{name}/source", (package, recipe), make)
