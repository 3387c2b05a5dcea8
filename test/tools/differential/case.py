"""One case: a program, a profile and a build, all drawn from a seed."""
import os
import random
import shlex
import signal
import subprocess

from .builds import TARGETS, Build
from .profiles import distorted, with_lost_targets
from .programs import KINDS
from .steps import REMARK_FLAGS, fired, rejected_plan
from .toolchain import llvm
from .unwinding import watched

PROFILES = ["true", "true", "true", "stale", "stale", "random", "none"]
SOLVERS = [[], [], [], ["objective=thesis"], ["objective=thesis", "solver=sa"]]
PREDICTORS = ["trees", "trees", "lstm", "ball-larus", "wu-larus"]
PHASES = ["skip", "levels", "fast", "size"]
POLICIES = ["manual", "search", "predict", "fixed", "fixed;outline"]
VERIFIERS = ["-fverify-intermediate-code", "-mllvm", "-verify-machineinstrs",
             "-Wl,-mllvm,-verify-machineinstrs"]
ORACLE_STEPS = 4000  # each takes tens of microseconds in a virtual machine


class Failure(Exception):
    def __init__(self, stage, detail):
        super().__init__(f"{stage}: {detail}")
        self.stage = stage


def draw(generator, table, fixed):
    """Draws even if the choice is fixed, so that fixing it changes nothing else in a case."""
    drawn, = generator.choices(list(table), [row.share for row in table.values()])
    return fixed or drawn


class Case:
    def __init__(self, seed, folder, settings):
        self.seed, self.folder, self.settings = seed, folder, settings
        self.random = random.Random(f"case {seed}")
        self.kind = draw(self.random, KINDS, settings.kind)
        self.target_name = draw(self.random, TARGETS, settings.target)
        self.build = Build(self.random, self.target_name)
        self.profile = self.random.choice(PROFILES)
        self.options = self.random.choice(SOLVERS).copy()
        # Only the front end's profile fits every target and level.
        self.front_end = self.random.random() < 0.5 or bool(self.build.target.emulator)
        self.source = f"case.{self.random.choice(KINDS[self.kind].suffixes)}"
        self.counts_twice = self.random.random() < 0.5 and not self.front_end
        self.loses_targets = seed % 3 != 0
        if self.loses_targets:
            self.options.append("large=0")
        if settings.phases in PHASES:
            self.options.append(f"phases={settings.phases}")
        if settings.predict:
            self.options += ["predict=true", f"model={self.random.choice(PREDICTORS)}"]
            self.profile = self.random.choice(["none", "none", self.profile])
        self.is_watched = self.build.unwinds_anywhere and not self.build.target.emulator

    def run(self, stage, command, seconds=60):
        with open(self.folder / "commands", "a") as log:
            print(shlex.join(command), file=log)
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, errors="replace",
            env={**os.environ, "LLVM_PROFILE_FILE": "raw"},
            preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds))
        if result.returncode:
            raise Failure(stage, f"ended with {result.returncode}: {result.stderr[-300:].strip()}")
        return result.stdout + result.stderr

    def compile(self, output, *flags):
        compiler = llvm("clang++" if ".cpp" in self.source else "clang")
        return self.run("compiling", [compiler, "-w", "-fuse-ld=lld", "-Wl,--threads=1",
                                      "-I/usr/include/csmith", *flags, self.source, "-o", output])

    def outputs(self, command, seconds=5):
        """With "all" and without. The latter run is the one that leaves a profile."""
        return [self.run("running", [*command, *words], seconds) for words in (["all"], [])]

    def train(self):
        self.compile("train", *(["-fprofile-instr-generate"] if self.front_end
                                else [self.build.level, "-fprofile-generate"]))
        outputs = self.outputs(["./train"], 0.1 if self.kind == "csmith" else 5)
        merge = [llvm("llvm-profdata"), "merge", "raw", "-o"]
        text = self.run("training", [*merge, "-", "--text"])
        if self.profile in ("stale", "random"):
            text = distorted(text, self.random, self.profile)
        (self.folder / "raw").write_text(with_lost_targets(text) if self.loses_targets else text)
        self.run("training", [*merge, "profile"])
        return outputs

    def compare(self, binary, expected):
        if self.outputs([*self.build.target.emulator, f"./{binary}"]) != expected:
            raise Failure("running", "it prints something else")

    def check_policy(self, expected):
        """Compiles the IR that the policy leaves, and runs no other pass on it."""
        target, no_passes = self.build.target.flags, ["-Xclang", "-disable-llvm-passes"]
        self.compile("case.bc", *target, self.build.level, self.build.debug, "-fPIC", "-c",
                     "-emit-llvm", *no_passes)
        self.source += ".bc"
        self.run("compiling", [llvm("opt"),
                               f"-load-pass-plugin={self.settings.build}/libpgoco.so",
                               f"-passes=pgo-co-phases<policy={self.settings.phases}>",
                               "case.bc", "-o", self.source])
        self.compile("tested", *target, "-O2", *no_passes)
        self.compare("tested", expected)

    def build_program(self, name, flags):
        """Returns the remarks. A library holds the whole program, main too."""
        library = f"./lib{name}.so"
        remarks = self.compile(library if self.build.is_library else name, *self.build.flags,
                               *VERIFIERS, *flags)
        if rejection := rejected_plan(remarks):
            raise Failure("planning", rejection[0])
        if self.build.is_library:
            self.run("compiling", [llvm("clang"), *self.build.target.flags, "-fuse-ld=lld",
                                   library, "-o", name])
        return remarks

    def check_build(self, name, expected, flags):
        remarks = self.build_program(name, flags)
        self.compare(name, expected)
        if self.is_watched:
            verdict = self.run("unwinding",
                               watched([f"./{name}", "all"], self.settings.oracle, ORACLE_STEPS))
            if "check-unwinding: right" not in verdict:
                raise Failure("watching", "the oracle gave no verdict")
        return remarks

    def train_again(self, expected, flags):
        """Adds context-sensitive counts to the profile."""
        self.build_program("again", [*flags, "-fcs-profile-generate"])
        self.compare("again", expected)
        self.run("training", [llvm("llvm-profdata"), "merge", "raw", "profile", "-o", "profile"])

    def check_plugin(self, expected, flags):
        plugin = [f"--config={self.settings.build}/pgoco.cfg", *REMARK_FLAGS,
                  *(word for option in self.options for word in ("-mllvm", f"-pgoco-{option}"))]
        counts_twice = self.counts_twice and self.profile != "none"
        try:
            if counts_twice:
                self.train_again(expected, flags + plugin)
            remarks = self.check_build("tested", expected, flags + plugin)
        except Failure as failure:
            try:
                self.check_build("plain", expected, [*flags, "-ffunction-sections"])
            except Failure as plain:
                if plain.stage == failure.stage != "watching":
                    return [f"skipped: {plain.stage} fails without pgoco too"]
            raise failure
        return ["passed", f"profile: {self.profile}", *self.build.labels,
                *["with a second profile"] * counts_twice,
                *["unwound from each instruction"] * self.is_watched,
                *(f"step: {step}" for step in fired(self.settings.steps, remarks))]

    def verdict(self):
        """The labels to count this case under. The first says whether it passed or was skipped."""
        text = KINDS[self.kind].write(self.seed)
        (self.folder / self.source).write_text(text)
        try:
            expected = self.train()
        except Failure as failure:
            if self.kind == "csmith" and failure.stage == "running":
                return ["skipped: csmith's program does not end"]
            raise
        if self.settings.phases in POLICIES:
            self.check_policy(expected)
            return ["passed", f"program: {self.kind}"]
        flags = ["-fprofile-use=profile"] * (self.profile != "none")
        if self.profile == "stale" and "EDITED" in text:
            self.compile("edited", "-DEDITED")
            expected = self.outputs(["./edited"])
            flags.append("-DEDITED")
        return [*self.check_plugin(expected, flags), f"program: {self.kind}"]
