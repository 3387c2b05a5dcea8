"""Profiles the corpus at the two places in the pipeline where the plugin predicts."""
import functools
from collections.abc import Sequence
from pathlib import Path

from harness.process import run
from training.branches.samples import Samples, read_samples
from training.corpus import MORE_PROGRAMS, TRAINING, Program

STAGES = {
    "early": "inferattrs,function(lower-expect,simplifycfg,sroa<modify-cfg>,early-cse)",
    "late": "default<O2>",
}
BRANCHES_ONLY = ["-disable-vp", "-pgo-instr-select=false"]


def plain(program: Program, stage: str) -> Path:
    """The whole program as one module, with a name on every block."""
    def make(folder: Path) -> None:
        units = {unit: folder / unit.name for unit in program.bitcode()}
        for unit, optimised in units.items():
            run(["opt-22", f"-passes={STAGES[stage]}", unit, "-o", optimised])
        run(["llvm-link-22", *units.values(), "-o", "linked"], folder)
        run(["opt-22", "-passes=instnamer", "linked", "-o", "whole.bc"], folder)

    return program.cached(stage, STAGES[stage], make) / "whole.bc"


def profiled(program: Program, stage: str) -> Path:
    """The same module, with the counts of its workload on the branches."""
    def make(folder: Path) -> None:
        run(["opt-22", "-passes=pgo-instr-gen,instrprof,always-inline", *BRANCHES_ONLY, module,
             "-o", "counting.bc"], folder)
        run(["llc-22", "-O0", "-filetype=obj", "-relocation-model=pic", "counting.bc"], folder)
        profile = program.record_profile([folder / "counting.o"], folder)
        run(["opt-22", "-passes=pgo-instr-use", f"-pgo-test-profile-file={profile}",
             *BRANCHES_ONLY, module, "-o", "whole.bc"], folder)

    module = plain(program, stage)
    return program.cached(f"{stage}-profiled", (module, program.workload), make) / "whole.bc"


@functools.cache
def samples_of(program: Program, stage: str) -> Samples:
    return read_samples([profiled(program, stage)])


def corpus_samples(left_out: Sequence[Program] = ()) -> list[Samples]:
    """All that may be trained on."""
    return [samples_of(program, stage) for program in [*TRAINING, *MORE_PROGRAMS]
            if program not in left_out for stage in STAGES]
