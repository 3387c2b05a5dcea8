"""The pictures of the evaluation."""
import io
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from harness.cache import write_whole
from training.branches.samples import Array


def save(figure: Figure, path: Path) -> None:
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "pgoco"}):
        figure.savefig(picture, format="svg", metadata={"Date": None})
    write_whole(path, picture.getvalue())


def bars(path: Path, label: str, groups: dict[str, dict[str, float]]) -> None:
    figure = Figure((9, 3.2), layout="constrained")
    axes = figure.subplots()
    series = list(next(iter(groups.values())))
    width = 0.8 / len(series)
    for index, name in enumerate(series):
        axes.bar(np.arange(len(groups)) - 0.4 + index * width,
                 [group[name] for group in groups.values()], width, align="edge", label=name)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.set_xticks(range(len(groups)), list(groups))
    axes.set_ylabel(label)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    save(figure, path)


def distributions(path: Path, truth: str, guesses: dict[str, Array]) -> None:
    """For each predictor, its probabilities against the true ones, and below them its errors."""
    names = [name for name in guesses if name != truth]
    figure = Figure((10, 4), layout="constrained")
    top, bottom = figure.subplots(2, len(names), sharey="row")
    for name, above, below in zip(names, top, bottom):
        above.hist(guesses[truth], 20, (0, 1), histtype="stepfilled", color="0.8", label="true")
        above.hist(guesses[name], 20, (0, 1), histtype="step", label="predicted")
        above.set(title=name, xlabel="probability")
        below.hist(guesses[name] - guesses[truth], 21, (-1, 1), histtype="stepfilled")
        below.set(xlabel="error")
    top[0].set(ylabel="branches")
    bottom[0].set(ylabel="branches")
    top[-1].legend(frameon=False)
    save(figure, path)
