"""The ways to compile and link a program, of which each case draws one."""
from collections import namedtuple

Target = namedtuple("Target", "flags emulator branch_protection share")
TARGETS = {
    "x86-64": Target([], [], "-fcf-protection", 7),
    "aarch64": Target(["--target=aarch64-linux-gnu"],
                      ["qemu-aarch64", "-cpu", "max,pauth-impdef=on", "-L",
                       "/usr/aarch64-linux-gnu"], "-mbranch-protection=standard", 1),
}
HARDENING = "-fstack-protector-strong -fstack-clash-protection {branch_protection} -Wl,-z,relro"
FRAME_POINTERS = "-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer"

# Each case takes one from each row, so a choice that is repeated is likelier. Later flags win.
CHOICES = {
    "level": ["-O1", "-O2", "-O2", "-O2", "-O2", "-O3", "-Os", "-Oz"],
    "debug": ["-g0", "-g0", "-g"],
    "lto": ["-fno-lto", "-fno-lto", "-fno-lto", "-flto=thin", "-flto=full"],
    "position": ["-fPIE -pie", "-fPIE -pie", "-fno-pie -no-pie", "-fPIC -pie", "-fPIC -shared"],
    "hardening": [""] * 5 + ["-fstack-protector-all", "Debian", "Fedora"],
    "frames": ["", "", "-fomit-frame-pointer", "-fno-omit-frame-pointer", FRAME_POINTERS,
               "-mstackrealign"],
    "unwind tables": [""] * 4 + ["-fno-asynchronous-unwind-tables -funwind-tables",
                                 "-fno-asynchronous-unwind-tables -fno-unwind-tables"],
    "folding": ["", "-Wl,--icf=safe", "-Wl,--icf=all"],
    "collection": ["", "-fdata-sections -Wl,--gc-sections"],
    "relocations": ["", "", "", "-Wl,-z,norelro"],
}
DISTRIBUTIONS = {
    "Debian": f"{HARDENING} -D_FORTIFY_SOURCE=2",
    "Fedora": f"{HARDENING} -D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS -fexceptions "
              f"{FRAME_POINTERS} -Wl,-z,now -Wl,--as-needed",
}


class Build:
    def __init__(self, generator, target_name):
        self.target = TARGETS[target_name]
        chosen = {row: generator.choice(choices) for row, choices in CHOICES.items()}
        self.labels = [f"target: {target_name}",
                       *(f"{row}: {choice}" for row, choice in chosen.items() if choice)]
        self.level, self.debug = chosen["level"], chosen["debug"]
        flags = " ".join(DISTRIBUTIONS.get(choice, choice) for choice in chosen.values())
        self.flags = self.target.flags + flags.format(**self.target._asdict()).split()
        self.is_library = "-shared" in self.flags
        self.unwinds_anywhere = not chosen["unwind tables"]
