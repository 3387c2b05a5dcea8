"""The ways to build a program. Each has LTO."""
from dataclasses import dataclass, replace

from .compilers import CLANG, CLANG_FRONT_END, GCC, Compiler
from .product import config_flag


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    linker_only: tuple[str, ...] = ()  # flags
    llvm_options: tuple[str, ...] = ()
    pgoco_options: tuple[str, ...] | None = None  # None builds without the plugin
    compiler: Compiler = CLANG
    pie: bool = True
    bolt: bool = False
    profiles: int = 1  # a second one is context-sensitive

    @property
    def has_pgoco(self) -> bool:
        return self.pgoco_options is not None

    def compile_flags(self) -> list[str]:
        options = [*self.llvm_options, *(f"-pgoco-{each}" for each in self.pgoco_options or ())]
        return self.shared_flags() + [word for option in options for word in ("-mllvm", option)]

    def link_flags(self) -> list[str]:
        options = [f"-Wl,-mllvm,{option}" for option in self.llvm_options]
        return [*self.shared_flags(), *self.linker_only, *options]

    def shared_flags(self) -> list[str]:
        position = PIE if self.pie else NO_PIE
        config = [config_flag()] if self.has_pgoco else []
        return [self.compiler.lto, *position, *config]


PIE = ["-fPIE", "-pie"]
NO_PIE = ["-fno-pie", "-no-pie"]

BASELINE = Variant("baseline", "PGO with ThinLTO")
STOCK = Variant(
    "stock",
    "best stock flags",
    ("-fsplit-machine-functions",),
    ("-use-iterative-bfi-inference", "-enable-ext-tsp-block-placement"),
    pie=False,
)
PGOCO = Variant("pgoco", "pgoco", pgoco_options=())
NO_PIE_BASELINE = replace(BASELINE, name="no-pie", pie=False)
SECOND = Variant("second", "two profiles", profiles=2)
SECOND_PGOCO = replace(SECOND, name="second-pgoco", title="two profiles, pgoco", pgoco_options=())

DEFAULT_VARIANTS = [
    BASELINE,
    Variant("gcc", "GCC with PGO", compiler=GCC),
    PGOCO,
    NO_PIE_BASELINE,
    STOCK,
    replace(NO_PIE_BASELINE, name="bolt", title="BOLT", bolt=True),
    replace(PGOCO, name="no-pie-pgoco", pie=False),
]
VARIANTS = {
    variant.name: variant
    for variant in [
        *DEFAULT_VARIANTS,
        # BOLT splits functions itself, and skips those that come split.
        replace(STOCK, name="stock-bolt", title="stock flags and BOLT", linker_only=(), bolt=True),
        Variant("unprofiled", "no profile", profiles=0),
        replace(PGOCO, name="unprofiled-pgoco", title="no profile, pgoco", profiles=0),
        SECOND,
        SECOND_PGOCO,
        replace(SECOND, name="second-bolt", title="two profiles and BOLT", pie=False, bolt=True),
        replace(SECOND_PGOCO, name="no-pie-second-pgoco", pie=False),
        Variant("front-end", "front-end profile", compiler=CLANG_FRONT_END),
        replace(PGOCO, name="front-end-pgoco", title="front-end profile, pgoco",
                compiler=CLANG_FRONT_END),
    ]
}


def variant_named(name: str) -> Variant:
    """A row of the table, or pgoco with options, as in "pgoco:split=false:align=false"."""
    base, *options = name.split(":")
    if base not in VARIANTS or (options and not VARIANTS[base].has_pgoco):
        raise ValueError(name)
    if not options:
        return VARIANTS[base]
    return replace(VARIANTS[base], name=name, title=name, pgoco_options=tuple(options))


def comparisons(variants: list[Variant]) -> list[list[Variant]]:
    """Those that are PIE and those that are not, each group behind a baseline of its own kind."""
    return [
        list(dict.fromkeys([baseline, *group]))
        for baseline in (BASELINE, NO_PIE_BASELINE)
        if (group := [variant for variant in variants if variant.pie == baseline.pie])
    ]
