"""Hot functions that mostly return without a call, and whose slow paths rejoin the fast ones.

They call each other and themselves, and hold more or fewer values than there are scratch registers.
"""
import random

from .prelude import PRELUDE

HELPERS = r"""
static u64 cells[16];
static volatile u64 rarity;
NOINLINE u64 fill(u64 *slots, u64 x) { slots[x % 2] = x; return stir(slots[x % 2]); }
NOINLINE u64 light(u64 x) { return x * 3 + cells[x & 15]; }
"""
MAIN = r"""
int main(int argc, char **argv) {
  static u64 x;
  for (x = 0; x < 3000; x++) {
    rarity = argc > 1 && x < 1500 ? 3 : 255;
    PROTECT(CALLS)
  }
  printf("%llu\n", trace + cells[3]);
}
"""


class Function:
    def __init__(self, generator, name, callees):
        self.random, self.name = generator, name
        self.parameters = [f"p{i}" for i in range(generator.choice([1, 2, 2, 3, 5, 7]))]
        self.held = [f"v{i}" for i in range(generator.choice([0, 0, 1, 2, 4, 9]))]
        self.callees = [*callees, self]

    def value(self):
        return self.random.choice(self.parameters + self.held)

    def call(self, depth, arguments):
        return f"{self.name}({', '.join([depth, *(arguments() for _ in self.parameters)])})"

    def slow(self):
        x, y = self.value(), self.value()
        size = self.random.choice([2, 2, 20, 700])
        aligned = self.random.choice(["", "", "", "__attribute__((aligned(64)))"])
        return self.random.choice([
            f"{x} += stir({y});", f"{x} += stir({y});", f"return stir({x}) + {y};",
            f"return stir({x});", f"{x} ^= light({y}) + light({x});",
            f"{{ u64 slots[{size}] {aligned}; {x} += fill(slots, {y}); }}",
            f"{x} += fill((u64 *)__builtin_alloca(16 + {y} % 32), {y});",
            f"if ({x} % 5 == 0) {{ GUARD({y}); FAIL(stir({x})); }}"])

    def condition(self, nesting):
        """Its parts hold seldom, mostly or half the time, and some may not be evaluated early."""
        x, y = self.value(), self.value()
        if nesting == 0 or self.random.random() < 0.2:
            return self.random.choice([
                f"{x} % 64 == 3", f"{x} % 61 != 3", f"({x} & 8) != 0", f"cells[{x} & 15] > {y}",
                f"{x} << ({y} & 63) > 77", f"(cells[{y} & 15] = {x}, {y} % 50 > 1)"])
        joint = self.random.choice(["&&", "||"])
        return f"({self.condition(nesting - 1)} {joint} {self.condition(nesting - 1)})"

    def statement(self, depth):
        x, y, z = self.value(), self.value(), self.value()
        n = self.random.randrange(1, 16)
        callee = self.random.choice(self.callees)
        if depth == 2:
            return f"{x} = {x} * {2 * n + 1} + {y};"
        return self.random.choice([
            lambda: f"{x} += cells[{y} & 15] + ({z} >> ({y} & 31)) + {z} / ({y} | 1);",
            lambda: f"cells[{x} & 15] = {y} + (unsigned char)({z} >> 8);",
            lambda: f"if (({x} & rarity) == 1) {self.slow()}",
            lambda: f"if (({x} & rarity) == 2) {self.slow()}",
            lambda: f"if ({self.condition(2)}) {self.slow()}",
            lambda: f"if (__builtin_add_overflow({x}, {y} >> 4, &{x})) {self.slow()}",
            lambda: f"if ({x} % 4 == {n % 4}) {self.slow()}",
            lambda: f"if ({x} & {n}) {{ {self.block(depth + 1)} return {y} + {z}; }}",
            lambda: f"if (depth) {{ u64 r = {callee.call('depth - 1', self.value)}; {x} += r; }}",
            lambda: f"for (u64 i = {x} & 3; i; i--) {{ {self.block(depth + 1)} }}",
            lambda: f"switch ({x} & 7) {{ " + " ".join(
                f"case {i}: {self.statement(depth + 1)} break;" for i in range(6)) + " }",
        ])()

    def block(self, depth):
        return " ".join(self.statement(depth) for _ in range(self.random.randint(1, 4 - depth)))

    def definition(self):
        parameters = ", ".join(f"u64 {name}" for name in self.parameters)
        shortcut = self.random.choice([
            "", "if (p0 % 4) return cells[p0 & 15];",
            "if (p0 & 1) return cells[2] = p0; if (p0 & 2) return depth;",
            "switch (p0 & 7) { case 0: case 3: case 5: return p0 >> 3; case 1: return 7; }"])
        return "\n".join([
            f"{self.random.choice(['NOINLINE', 'static', ''])} u64 {self.name}"
            f"(unsigned depth, {parameters}) {{", shortcut,
            *(f"u64 {name} = cells[{i}] + p0;" for i, name in enumerate(self.held)), self.block(0),
            f"return {' * 3 + '.join(self.parameters + self.held)}; }}"])


def program(seed):
    generator = random.Random(seed)
    functions = []
    for i in range(generator.randint(5, 8)):
        functions.append(Function(generator, f"f{i}", functions))

    def argument():
        return f"x * {generator.randrange(1, 99, 2)} + (trace >> 9)"

    calls = " ".join(f"{{ u64 r = {each.call('2', argument)}; trace = trace * 5 + r; }}"
                     for each in functions)
    return "\n".join([PRELUDE, HELPERS, *(each.definition() for each in functions),
                      f"#define CALLS {calls}", MAIN])
