"""Results as Markdown tables and as an SVG chart."""
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from .compile_cost import CompileCost
from .tables import percent, table, with_interval
from .timing import Speed

CONTROL = "baseline again"
COUNTS = {
    "instructions": "instructions",
    "taken_branches": "taken branches",
    "l1i_misses": "L1i misses",
    "hot_text": "hot text",
    "total_text": "all text",
}
COLOURS = ["#b8bec7", "#8d97a5", "#5d6878", "#d9a441", "#7fa650", "#9a6fb0"]
OWN_COLOUR = "#1668d9"


@dataclass
class Results:
    """One program's figures by the variant's title. The baseline comes first."""

    program: str
    speeds: dict[str, Speed] = field(default_factory=dict)
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    costs: dict[str, CompileCost] = field(default_factory=dict)


def mean_speed(results: list[Results], variant: str) -> float:
    return statistics.geometric_mean(each.speeds[variant].overall.value for each in results)


def speed_tables(results: list[Results]) -> str:
    variants = list(results[0].speeds)[1:]
    if not variants:
        return ""
    overall = [
        [each.program, *(with_interval(each.speeds[name].overall) for name in variants)]
        for each in results
    ]
    if len(results) > 1:
        overall.append(
            ["geometric mean", *(percent(mean_speed(results, name)) for name in variants)]
        )
    by_workload = [
        [
            f"{each.program}: {workload}",
            *(percent(each.speeds[name].by_workload[workload]) for name in variants),
        ]
        for each in results
        for workload in each.speeds[variants[0]].by_workload
    ]
    return table(["speed", *variants], overall) + table(
        ["speed by workload", *variants], by_workload
    )


def count_cells(builds: dict[str, dict[str, int]], name: str, keys: Iterable[str]) -> list[str]:
    """The counts of the first build, or another's change from those."""
    counts, baseline = builds[name], next(iter(builds.values()))
    return [f"{counts[key]:,}" if counts is baseline else percent(counts[key] / baseline[key], 2)
            for key in keys]


def count_table(results: list[Results]) -> str:
    rows = [[each.program, name, *count_cells(each.counts, name, COUNTS)]
            for each in results for name in each.counts]
    return table(["program", "build", *COUNTS.values()], rows)


def quick_table(title: str, builds: dict[str, dict[str, int]]) -> str:
    keys = list(next(iter(builds.values())))
    return table([title, *keys], [[name, *count_cells(builds, name, keys)] for name in builds])


def cost_table(results: list[Results]) -> str:
    return table(
        ["program", "build", "compile time", "peak memory"],
        [
            [each.program, name, with_interval(cost.time), percent(cost.memory)]
            for each in results
            for name, cost in list(each.costs.items())[1:]
        ],
    )


def tables(results: list[Results]) -> str:
    return speed_tables(results) + count_table(results) + cost_table(results)


def chart(title: str, results: list[Results]) -> str:
    """A group of bars for each program, with their intervals."""
    variants = [name for name in list(results[0].speeds)[1:] if name != CONTROL]
    colour = {
        name: OWN_COLOUR if name == "pgoco" else COLOURS[i % len(COLOURS)]
        for i, name in enumerate(variants)
    }
    ratios = [each.speeds[name].overall for each in results for name in variants]
    low, high = min(1, *(r.low for r in ratios)), max(1.01, *(r.high for r in ratios))
    group = 15 * len(variants) + 14
    height = 64 + group * len(results)

    def x(ratio: float) -> float:
        return 150 + (ratio - low) / (high - low) * 530

    def text(left: float, top: float, words: str, more: str = "") -> str:
        return f'<text x="{left:.1f}" y="{top}" {more}>{escape(words)}</text>'

    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 22, f"{title}: speed over clang PGO with ThinLTO, with 95% intervals",
             'font-size="15" font-weight="bold"'),
    ]
    for i, name in enumerate(variants):
        parts += [
            f'<rect x="{12 + 160 * i}" y="35" width="11" height="11" fill="{colour[name]}"/>',
            text(28 + 160 * i, 45, name),
        ]
    for row, each in enumerate(results):
        parts.append(text(12, 62 + group * row + group // 2, each.program))
        for i, name in enumerate(variants):
            ratio, top = each.speeds[name].overall, 62 + group * row + 15 * i
            parts += [
                f'<rect x="{x(min(ratio.value, 1)):.1f}" y="{top}" '
                f'width="{abs(x(ratio.value) - x(1)):.1f}" height="13" fill="{colour[name]}"/>',
                f'<path d="M{x(ratio.low):.1f} {top + 6.5}H{x(ratio.high):.1f}" stroke="black"/>',
                text(x(max(ratio.high, 1)) + 5, top + 11, percent(ratio.value)),
            ]
    parts.append(f'<path d="M{x(1):.1f} 56V{height - 10}" stroke="black"/>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" '
            'font-family="sans-serif" font-size="12">',
            *parts,
            "</svg>\n",
        ]
    )
