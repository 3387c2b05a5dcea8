"""python3 -m training.branches: remakes the shipped predictors, or trains one on your profiles."""
import argparse
from pathlib import Path

from harness.process import Failure, run_main
from training.branches import lstm, trees
from training.branches.labels import corpus_samples
from training.branches.samples import Samples, read_samples
from training.models import SHIPPED, write_model

TRAINERS = {"trees": trees.train, "lstm": lstm.train}


def own_samples(modules: list[Path]) -> Samples:
    samples = read_samples(modules)
    if all(branch.is_switch for branch in samples.branches):
        raise Failure("no branch in these files has counts; compile them with -fprofile-use")
    return samples


def train(name: str, programs: list[Samples], path: Path) -> None:
    write_model(path, f"branch-{name}", programs[0].features, TRAINERS[name](programs))
    print(f"{path}: trained on {sum(len(program.branches) for program in programs)} branches")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m training.branches", description=__doc__)
    parser.add_argument("modules", nargs="*", type=Path, metavar="BITCODE",
                        help="your files, compiled with -O2 -fprofile-use -emit-llvm")
    parser.add_argument("--output", type=Path, help="where your model goes")
    parser.add_argument("--model", choices=TRAINERS, help="yours is trees unless you say otherwise")
    parser.add_argument("--with-corpus", action="store_true", help="also learn from the corpus")
    arguments = parser.parse_args()
    if bool(arguments.modules) != bool(arguments.output):
        parser.error("your bitcode and --output go together")
    if arguments.modules:
        programs = [own_samples(arguments.modules)]
        programs += corpus_samples() if arguments.with_corpus else []
        train(arguments.model or "trees", programs, arguments.output)
    else:
        programs = corpus_samples()
        for name in [arguments.model] if arguments.model else TRAINERS:
            train(name, programs, SHIPPED / f"branch-{name}.model")


run_main(main)
