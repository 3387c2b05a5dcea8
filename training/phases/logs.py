"""Pass logs of the corpus. The plugin's pass_log.h describes the format."""
from dataclasses import dataclass, field
from pathlib import Path

from harness.compilers import CLANG
from harness.process import run
from harness.product import plugin_flags
from training.corpus import Program


@dataclass
class Question:
    """Whether a pass would change a function, as the plugin put it, and how it turned out."""
    features: list[int]
    clues: list[int]
    name: str = ""
    changed: bool = False


@dataclass
class Function:
    name: str
    questions: list[Question] = field(default_factory=list)
    looks: list[list[int]] = field(default_factory=list)


@dataclass
class Log:
    features: list[str] = field(default_factory=list)  # those that the models are given
    clue_count: int = 0
    functions: list[Function] = field(default_factory=list)


def optimised(program: Program, unit: Path, level: str) -> Path:
    """A folder with the `log` and the `ir` of -O3, less the passes above `level`."""
    def optimise(folder: Path) -> None:
        run([CLANG.command, "-O3", "-S", "-emit-llvm", unit, "-o", "ir", *flags], folder)

    flags = (plugin_flags(pass_log="log") if level == "O3" else
             plugin_flags(phases="levels", level=level))
    return program.cached(f"phases/{unit.stem}", flags, optimise)


def read_log(path: Path) -> Log:
    log = Log()
    asked = None
    for line in path.read_text(errors="replace").splitlines():
        kind, *fields = line.split("\t")
        if kind == "pass" and asked:
            asked.name, asked.changed = fields[1], fields[2] == "changed"
            asked = None
        elif kind == "ask":
            function = log.functions[int(fields[0])]
            asked = Question(function.looks[-1], [int(clue) for clue in fields[1:]])
            function.questions.append(asked)
        elif kind == "look":
            log.functions[int(fields[0])].looks.append([int(value) for value in fields[1:]])
        elif kind == "function":
            log.functions.append(Function(fields[1]))
        elif kind == "features":
            log.features = fields[:-1]  # loop depth is too dear to count in every compile
        elif kind == "clues":
            log.clue_count = int(fields[0])
    return log


def logs_of(programs: list[Program]) -> list[Log]:
    return [read_log(optimised(program, unit, "O3") / "log")
            for program in programs for unit in program.bitcode()]
