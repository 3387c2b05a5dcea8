"""Means of ratios, with their intervals, as `pgoco compare` works them out."""
import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .process import Command, run
from .product import tool


@dataclass(frozen=True)
class Ratio:
    """A geometric mean with its 95% interval."""

    value: float
    low: float
    high: float


def compare(arguments: Command) -> list[dict[str, Any]]:
    """What `pgoco compare` says of each build."""
    return list(json.loads(run([tool(), "compare", "--json", *arguments]).output)["builds"])


def speedup_of(build: dict[str, Any]) -> Ratio:
    """A single sample has no interval, which shows as one of no width."""
    return Ratio(build["speedup"], *(build["interval"] or [build["speedup"]] * 2))


def mean_ratio(ratios: Sequence[float]) -> Ratio:
    builds = [{"seconds": [[ratio] for ratio in ratios]}, {"seconds": [[1]] * len(ratios)}]
    with tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps({"builds": builds}), file=file, flush=True)
        return speedup_of(compare(["--times", file.name])[1])
