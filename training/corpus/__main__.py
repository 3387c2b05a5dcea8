"""python3 -m training.corpus: fetches and compiles the corpus, and lists it."""
from harness.process import run_main
from training.corpus import PROGRAMS


def main() -> None:
    for program in PROGRAMS:
        units = program.bitcode()
        print(f"{program.name:12} {'held out' if program.held_out else 'training':9}"
              f"{len(units):3} files {sum(unit.stat().st_size for unit in units) // 1024:5} KB")


run_main(main)
