"""Figures as Markdown tables."""
from collections.abc import Iterable, Sequence

from .intervals import Ratio


def percent(ratio: float, digits: int = 1) -> str:
    return f"{ratio - 1:+.{digits}%}"


def with_interval(ratio: Ratio, digits: int = 1) -> str:
    low, high = (percent(end, digits)[:-1] for end in (ratio.low, ratio.high))
    return percent(ratio.value, digits) + (f" ({low} to {high})" if ratio.low < ratio.high else "")


def row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |\n"


def heading(titles: Sequence[str]) -> str:
    return row(titles) + row(["---"] * len(titles))


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return heading(titles) + "".join(map(row, rows)) + "\n" if rows else ""


def print_heading(*titles: str) -> None:
    """With print_row, for a table whose rows are slow to come."""
    print("\n" + heading(titles), end="")


def print_row(*cells: object) -> None:
    print(row(cells), end="", flush=True)
