"""Usage: run_workflow.py WORKFLOW [STEP-TO-SKIP...]

Runs the commands of a GitHub Actions workflow in the present folder, as a runner would. Variables
that are set already override those of the workflow.
"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

workflow = yaml.safe_load(Path(sys.argv[1]).read_text())
job, = workflow["jobs"].values()
with tempfile.TemporaryDirectory() as scratch:
    added_paths = Path(scratch, "paths")
    added_paths.touch()
    variables = {name: str(value) for name, value in workflow["env"].items()} | os.environ
    variables.update(RUNNER_TEMP=scratch, GITHUB_PATH=str(added_paths))
    for step in job["steps"]:
        if "run" not in step or step["name"] in sys.argv[2:]:
            continue
        path = os.pathsep.join([*added_paths.read_text().splitlines(), os.environ["PATH"]])
        if subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]],
                          env=variables | {"PATH": path}).returncode:
            sys.exit(f"failed: {step['name']}")
