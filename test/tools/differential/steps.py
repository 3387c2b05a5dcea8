"""What the plugin's remarks say about its steps."""
import re
import subprocess
import sys

from .toolchain import llvm_major

REMARK_FLAGS = ["-Rpass=pgoco", "-Rpass-missed=pgoco"]
LEFT_OUT = {("21", "goto-weights")}


def list_steps(pgoco):
    """For each step's name, whether it runs by default."""
    listing = subprocess.run([pgoco, "--steps"], capture_output=True, text=True)
    if listing.returncode or not listing.stdout:
        sys.exit(f"campaign: {pgoco} does not list its steps; --ignore-steps does without")
    rows = (line.split("\t") for line in listing.stdout.splitlines())
    major = llvm_major()
    return {name: when == "default" and (major, name) not in LEFT_OUT for name, when, *_ in rows}


def fired(steps, remarks):
    """A step that fires remarks `FUNCTION: text (STEP)`, or `(STEP, N times)`."""
    return [step for step in steps if re.search(rf" \({step}(, \d+ times)?\)", remarks)]


def rejected_plan(remarks):
    return re.search(r".*its plan broke a rule.*", remarks)
