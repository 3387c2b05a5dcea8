"""python3 -m training.phases [PART...]: remakes the shipped models and the fixed order."""
import argparse

from harness.process import run_main
from training.phases import changes, levels, order

PARTS = {"changes": changes.train, "levels": levels.train, "order": order.train}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if not set(names) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    for name in names:
        PARTS[name]()


run_main(main)
