"""Means of ratios, with their intervals."""
import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

RESAMPLES = 2000


@dataclass(frozen=True)
class Ratio:
    """A geometric mean with its 95% interval."""

    value: float
    low: float
    high: float


def mean_ratio(ratios: Sequence[float]) -> Ratio:
    """The interval comes from a bootstrap."""
    logs = [math.log(ratio) for ratio in ratios]
    generator = random.Random(0)
    means = sorted(statistics.fmean(generator.choices(logs, k=len(logs))) for _ in range(RESAMPLES))
    tail = RESAMPLES // 40
    return Ratio(*(math.exp(mean) for mean in (statistics.fmean(logs), means[tail], means[-tail])))
