"""python3 -m training.branches.accuracy: judges the predictors on the held-out programs."""
import argparse
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness.process import ROOT, run_main
from harness.tables import print_heading, print_row
from training.branches import plots, trees
from training.branches.estimates import estimates
from training.branches.labels import STAGES, corpus_samples, plain, samples_of
from training.branches.samples import Array, Branch
from training.corpus import HELD_OUT, TRAINING, Program
from training.models import write_model

LLVM, PERFECT = "LLVM", "perfect"
HEURISTICS = {name: f"model={name}" for name in ("ball-larus", "wu-larus")}
PREDICTORS = {**HEURISTICS, "lstm": "model=lstm", "trees": "model=trees"}
FOLDS = 3


@dataclass
class Trial:
    """One program's branches, and what each predictor made of them."""
    name: str
    branches: list[Branch]
    heuristics: list[str]
    guesses: dict[str, list[Array]]

    def pairs(self, predictor: str, switches: bool = False) -> list[tuple[Branch, Array]]:
        return [(branch, guess) for branch, guess in zip(self.branches, self.guesses[predictor])
                if branch.is_switch == switches]


def try_predictors(program: Program, stage: str, predictors: dict[str, str]) -> Trial:
    """The predictors see the program without its profile, as they do in a build."""
    samples = samples_of(program, stage)
    module = plain(program, stage)
    guesses = {LLVM: estimates(module, samples.branches, None)}
    for name, settings in predictors.items():
        guesses[name] = estimates(module, samples.branches, settings)
    guesses[PERFECT] = [branch.shares for branch in samples.branches]
    return Trial(program.name, samples.branches, samples.heuristics, guesses)


def cross_validate(stage: str) -> Iterator[Trial]:
    """Judges each training program by trees that were trained without it."""
    for fold in range(FOLDS):
        left_out = TRAINING[fold::FOLDS]
        programs = corpus_samples(left_out)
        with tempfile.NamedTemporaryFile() as model:
            write_model(Path(model.name), "branch-trees", programs[0].features,
                        trees.train(programs))
            predictors = {**HEURISTICS, "trees": f"model-file={model.name}"}
            yield from (try_predictors(program, stage, predictors) for program in left_out)


def scores(pairs: Sequence[tuple[Branch, Array]]) -> Array:
    """Accuracy, miss rate, and plain and weighted squared error. A tie goes to the first way."""
    runs = np.array([branch.counts.sum() for branch, _ in pairs])
    right = [branch.counts[guess.argmax()] == branch.counts.max() for branch, guess in pairs]
    hits = sum(branch.counts[guess.argmax()] for branch, guess in pairs)
    errors = [((guess - branch.shares) ** 2).sum() / 2 for branch, guess in pairs]
    return np.array([np.mean(right), 1 - hits / runs.sum(), np.mean(errors),
                     np.average(errors, weights=runs)])


def report_predictors(trials: Sequence[Trial], switches: bool) -> None:
    means = {name: np.mean([scores(pairs) for trial in trials
                            if (pairs := trial.pairs(name, switches))], 0)
             for name in ([LLVM, "trees", PERFECT] if switches else trials[0].guesses)}
    print_heading("switches" if switches else "two-way branches", "accuracy", "miss rate",
                  "gap closed", "MSE", "weighted MSE")
    for name, (accuracy, misses, error, weighted) in means.items():
        closed = (means[LLVM][1] - misses) / (means[LLVM][1] - means[PERFECT][1])
        print_row(name, f"{accuracy:.1%}", f"{misses:.1%}", f"{closed:.0%}", f"{error:.3f}",
                  f"{weighted:.3f}")


def report_programs(trials: Sequence[Trial]) -> dict[str, dict[str, float]]:
    rates = {trial.name: {name: scores(trial.pairs(name))[1] for name in trial.guesses}
             for trial in trials}
    print_heading("miss rate", "branches", *trials[0].guesses)
    for trial in trials:
        print_row(trial.name, len(trial.pairs(LLVM)),
                  *(f"{rate:.1%}" for rate in rates[trial.name].values()))
    return rates


def report_heuristics(trials: Sequence[Trial]) -> dict[str, dict[str, float]]:
    """Of all executions of two-way branches, with each program weighing the same."""
    votes, shares = [], []
    for trial in trials:
        branches = [branch for branch in trial.branches if not branch.is_switch]
        counts = np.array([branch.counts for branch in branches])
        votes += [branch.votes for branch in branches]
        shares += list(counts / counts.sum() / len(trials))
    first, second = np.array(shares).T
    print_heading("heuristic", "coverage", "hit rate")
    rates = {}
    for name, vote in zip(trials[0].heuristics, np.array(votes).T):
        coverage = (first + second)[vote != 0].sum()
        hit_rate = (first[vote > 0].sum() + second[vote < 0].sum()) / coverage
        rates[name] = {"coverage": coverage, "hit rate": hit_rate}
        print_row(name, f"{coverage:.1%}", f"{hit_rate:.1%}")
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stage", choices=STAGES, default="late", help="before or after inlining")
    parser.add_argument("--plots", type=Path, default=ROOT / "build", help="the folder for them")
    parser.add_argument("--cross-validate", action="store_true", help="on the training programs")
    arguments = parser.parse_args()
    trials = list(cross_validate(arguments.stage) if arguments.cross_validate else
                  (try_predictors(program, arguments.stage, PREDICTORS) for program in HELD_OUT))
    report_predictors(trials, switches=False)
    report_predictors(trials, switches=True)
    plots.bars(arguments.plots / "branch-misses.svg", "miss rate", report_programs(trials))
    plots.bars(arguments.plots / "branch-heuristics.svg", "share of executions",
               report_heuristics(trials))
    plots.distributions(arguments.plots / "branch-probabilities.svg", PERFECT, {
        name: np.array([guess[0] for trial in trials for _, guess in trial.pairs(name)])
        for name in trials[0].guesses})


if __name__ == "__main__":
    run_main(main)
