"""Trains and builds programs. Every step is cached."""
import shutil
from collections.abc import Sequence
from pathlib import Path

from .cache import cached
from .compilers import GCC, Compiler
from .process import Command, Outcome, on_all_cores, progress, run
from .program import Program
from .variants import PIE, Variant

TRAINING_SCALE = 10

# As CPython's --enable-bolt has them.
BOLT_OPTIONS = """-reorder-blocks=ext-tsp -reorder-functions=cdsort -split-functions -icf=1
    -inline-all -split-eh -reorder-functions-use-hot-size -peepholes=none -jump-tables=aggressive
    -inline-ap -indirect-call-promotion=all -use-gnu-stack -frame-opt=hot""".split()


def compile_unit(
    program: Program, compiler: Compiler, arguments: Command, folder: Path, number: int
) -> Outcome:
    output = folder / f"{number:04}.o"
    command: Command = [compiler.command, "-w", "-ffunction-sections", *arguments]
    return run([*command, "-c", "-o", output], program.source_for(compiler))


def objects_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.o"))


def link(
    program: Program, compiler: Compiler, inputs: Sequence[Path], flags: Command, output: Path
) -> Outcome:
    level = "-O3" if "-O3" in program.units(compiler)[0] else "-O2"
    command = [compiler.command, "-w", "-ffunction-sections", level, *compiler.link_flags]
    return run([*command, *inputs, *program.link_flags, *flags, "-o", output])


def train(program: Program, launch: Command) -> None:
    for workload in program.workloads("train"):
        program.execute(launch, workload, TRAINING_SCALE)


def instrumented(program: Program, compiler: Compiler) -> Path:
    """Each object is cached alone, so that programs of one family share most of them."""

    def compile_one(numbered: tuple[int, list[str]]) -> Path:
        number, unit = numbered
        arguments = [*unit, *flags]
        folder = cached(f"{program.family}/instrumented-units/{number}", (source, arguments),
                        lambda folder: compile_unit(program, compiler, arguments, folder, number))
        return objects_in(folder)[0]

    def make(folder: Path) -> None:
        progress(f"{program.name}: building for training")
        inputs = on_all_cores(compile_one, enumerate(units))
        link(program, compiler, inputs, flags, folder / "program")

    source, units = program.source_for(compiler), program.units(compiler)
    flags = [*PIE, compiler.instrument]
    return cached(f"{program.name}/instrumented", (source, units, flags), make) / "program"


def profile(program: Program, compiler: Compiler) -> Path:
    def record(folder: Path) -> None:
        progress(f"{program.name}: training")
        train(program, [*compiler.recording_in(folder), counting])
        compiler.merge(folder)

    counting = instrumented(program, compiler)
    workloads = [path.read_bytes() for path in program.workloads("train")]
    return cached(f"{program.name}/profile", (counting, workloads), record)


def second_profile(program: Program, variant: Variant) -> Path:
    """The first profile, and counts taken after the inlining that it leads to."""

    def build_and_record(folder: Path) -> None:
        compile_all(program, variant, flags, folder)
        progress(f"{program.name}: training {variant.name}")
        link(program, compiler, objects_in(folder), [*counting, *variant.link_flags()],
             folder / "program")
        train(program, [*compiler.recording_in(folder), folder / "program"])
        compiler.merge(folder, first)

    compiler, first = variant.compiler, profile(program, variant.compiler)
    counting = [*compiler.use(first), "-fcs-profile-generate"]
    flags = [*counting, *variant.compile_flags()]
    return cached(f"{program.name}/second-profile", flags, build_and_record)


def profile_flags(program: Program, variant: Variant) -> list[str]:
    if variant.profiles == 0:
        return []
    if variant.profiles == 2:
        return variant.compiler.use(second_profile(program, variant))
    return variant.compiler.use(profile(program, variant.compiler))


def compile_flags(program: Program, variant: Variant) -> list[str]:
    own = program.settings.get("gcc_flags", []) if variant.compiler is GCC else []
    return [*profile_flags(program, variant), *variant.compile_flags(), *own]


def link_flags(program: Program, variant: Variant) -> list[str]:
    """It is the link that reads a second profile."""
    late = profile_flags(program, variant) if variant.profiles == 2 else []
    return [*late, *variant.link_flags()]


def compile_all(program: Program, variant: Variant, flags: list[str], folder: Path) -> None:
    def compile_one(numbered: tuple[int, list[str]]) -> None:
        number, unit = numbered
        compile_unit(program, variant.compiler, [*unit, *flags], folder, number)

    progress(f"{program.name}: compiling {variant.name}")
    on_all_cores(compile_one, enumerate(program.units(variant.compiler)))


def objects(program: Program, variant: Variant) -> Path:
    flags = compile_flags(program, variant)
    return cached(f"{program.name}/objects", flags,
                  lambda folder: compile_all(program, variant, flags, folder))


def with_gcc(program: Program, variant: Variant, padding: int) -> Path:
    """lld pads sections but cannot do GCC's LTO, so it links the objects that LTO leaves."""

    def optimise(folder: Path) -> None:
        progress(f"{program.name}: optimising {variant.name}")
        link(program, GCC, objects_in(compiled), [*flags, "-save-temps"], folder / "program")

    def make(folder: Path) -> None:
        inputs = sorted(optimised.glob("*.ltrans.o")) or objects_in(compiled)
        link(program, GCC, inputs, relink, folder / "program")

    compiled, flags = objects(program, variant), variant.link_flags()
    optimised = cached(f"{program.name}/gcc-lto", (compiled, flags), optimise)
    relink = [*PIE, f"-B{lld_folder()}", "-fuse-ld=lld", "-fno-lto", padding_flag(padding)]
    return cached(f"{program.name}/linked", (optimised, relink), make) / "program"


def lld_folder() -> str:
    return run(["llvm-config-22", "--bindir"]).text.strip()


def padding_flag(seed: int) -> str:
    return f"-Wl,--randomize-section-padding={seed}"


def linked(
    program: Program, variant: Variant, padding: int | None, more_flags: Command = ()
) -> Path:
    """The program with its sections moved by any seeded padding. Links share a ThinLTO cache."""

    def make(folder: Path) -> None:
        progress(f"{program.name}: linking {variant.name}, padding {padding}")
        link(program, variant.compiler, objects_in(compiled), flags, folder / "program")

    compiled = objects(program, variant)
    flags = [
        *link_flags(program, variant),
        f"-Wl,--thinlto-cache-dir={compiled}/thinlto",
        "-Wl,--emit-relocs",
        *([] if padding is None else [padding_flag(padding)]),
        *more_flags,
    ]
    return cached(f"{program.name}/linked", flags, make) / "program"


def bolted(program: Program, variant: Variant, padding: int) -> Path:
    def record(folder: Path) -> None:
        progress(f"{program.name}: training {variant.name}")
        run(
            [
                "llvm-bolt-22",
                first,
                "-instrument",
                f"-instrumentation-file={folder}/run",
                "-instrumentation-file-append-pid",
                "-o",
                folder / "program",
            ]
        )
        train(program, [folder / "program"])
        (folder / "profile").write_bytes(run(["merge-fdata-22", *folder.glob("run.*")]).output)

    def rewrite(folder: Path) -> None:
        run(
            [
                "llvm-bolt-22",
                plain,
                f"-data={recorded}/profile",
                *BOLT_OPTIONS,
                "-o",
                folder / "program",
            ]
        )

    first, plain = linked(program, variant, 0), linked(program, variant, padding)
    recorded = cached(f"{program.name}/bolt-profile", first, record)
    return cached(f"{program.name}/bolted", (plain, BOLT_OPTIONS), rewrite) / "program"


def binary(program: Program, variant: Variant, padding: int) -> Path:
    if variant.compiler is GCC:
        return with_gcc(program, variant, padding)
    return bolted(program, variant, padding) if variant.bolt else linked(program, variant, padding)


def twin(program: Program, original: Path) -> Path:
    """The same bytes in another file, for the control."""
    return (
        cached(f"{program.name}/twin", original, lambda folder: shutil.copy(original, folder))
        / original.name
    )
