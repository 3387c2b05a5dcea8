"""What interpreters of every shape share: the machine, its handlers' bodies and its bytecode.

A shape defines `run`, the macro NEXT, and for the bodies the registers, pc, word, trap, frame and
locals. Training runs two thirds of the opcodes; "all" runs every one, those out of range too.
"""
import random

from .prelude import PRELUDE

MACHINE = r"""
#include <string.h>
typedef struct { u64 low, high; } Pair;
typedef struct { union { u64 whole; double real; }; unsigned char tag; unsigned short mark; } Cell;
static unsigned char padded_code[1 + 1100]; // handlers read pc[-1]
#define code (padded_code + 1)
static u64 memory[64];
static Cell cells[4];
static volatile int pending;
NOINLINE int service(const unsigned char *pc) { stir(*pc); return pending -= pending > 0; }
NOINLINE Pair pair(u64 x, u64 y) { Pair p = {stir(x), y ^ trace}; return p; }
NOINLINE double real(double x, u64 y) { return x / 2 + (double)(stir(y) & 255); }
NOINLINE u64 many(u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h) {
  return stir(a + b * c - d) ^ e ^ (f + g - h);
}
NOINLINE u64 *pick(u64 x) { return memory + 8 + x % 16; }
NOINLINE void check(u64 x) { if (stir(x) % 7 == 0) FAIL(x); }
"""
# Under "all", libc fills in the code, which costs the unwinding oracle no steps.
MAIN = r"""
int main(int argc, char **argv) {
  static u64 state = SEED, round;
  for (round = 0; round < 40; round++) {
    if (argc > 1)
      memcpy(code, every_opcode + round * 13, 1100);
    else for (int i = 0; i < 1100; i++) {
      state = state * 6364136223846793005ull + 1442695040888963407ull;
      unsigned y = (state >> 40) % TRAINED, z = (state >> 24) % TRAINED;
      code[i] = y < z ? y : z;
    }
    pending = argc > 1 ? 3 : round == 7;
    PROTECT(stir(run(round * state, 600)))
  }
  printf("%llu\n", trace);
}
"""


class Bytecode:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.count = self.random.choice([9, 12, 16, 20, 28])
        self.registers = "abcdefgh"[: self.random.randrange(2, 9)]
        self.has_cells = self.random.random() < 0.6
        self.opcode, self.table_size = self.random.choice(
            [("word", 256), ("word & 63", 64), ("word % 100", 100)])

    def on_cells(self, x, y, z, n):
        """Tagged values, whose stores LLVM merges; narrow loads; short loops; wide constants."""
        to, source = f"Cell *to = cells + ({x} & 3);", f"Cell *from = cells + ({y} & 3);"
        return [
            f"{{ {to} {source} if (from->tag != 2 && {z} & 2) "
            f"{{ to->whole = from->whole * {y} + {n}; to->tag = 1; }} "
            f"else {{ to->real = (double)({z} & 255) / {n}; to->tag = 2; }} {z} += from->tag; }}",
            f"{{ {to} if ({z} & {n}) {{ {y} = stir({y}); to->mark = 7; to->tag = 0; }} "
            f"else {{ to->mark = (unsigned short){y}; to->tag = 1; }} }}",
            f"{{ {source} {x} += from->tag == 2 ? (u64)from->real : from->whole + from->mark; }}",
            f"{{ {to} unsigned char byte = *pc; {y} += memory[byte & 63] + byte; "
            f"if ({y} & {n}) {{ to->tag = byte & 1; {z} += stir(byte) + (signed char)byte; }} }}",
            f"{{ u64 *top = pick({x}) + {n % 4}; _Pragma(\"nounroll\") "
            f"do top[-{n % 8}] += {y}; while (*++top % 4 == 1 && top < memory + 60); "
            f"{z} += top[-2] + stir((u64)(top - memory)); }}",
            f"{x} = ({x} ^ 0x9e3779b97f4a7c15) + ({y} & {0x9e3779b97f4a7c15 + n:#x});",
        ]

    def statement(self, depth):
        x, y, z = (self.random.choice(self.registers) for _ in range(3))
        n = self.random.randrange(1, 32)
        plain = [
            f"{x} += {y} ^ {n};",
            f"{x} = {y} * {2 * n + 1} + ({z} >> {n});",
            f"{x} ^= *pc++;",
            f"{x} += pc[-1] + pc[{n % 3}];",
            f"locals[{n % 8}] = {x};",
            f"{x} -= locals[{n % 8}];",
            f"frame = memory + ({x} & 31); locals = frame + 9;",
            f"frame[{n % 9}] += word >> 2;",
            f"pc = code + ({x} & 1023);",
            f"{x} = ({y} & 4) ? 0 : {n};",
            "trap = pending;",
        ]
        if self.has_cells:
            plain += self.on_cells(x, y, z, n) * 2
        calls = [
            f"{x} += stir({y});",
            f"{{ Pair p = pair({y}, {z}); {x} += p.low - p.high; }}",
            f"{x} += (u64)real((double)({y} & 1023), {z});",
            f"check({x});",
            f"{x} ^= many({x}, {y}, {z}, 1, {y}, 2, {z}, {x});",
            f"{{ GUARD({x}); check({y}); }}",
        ]
        kind = self.random.random()
        if kind < 0.55 or depth == 2:
            return self.random.choice(plain)
        if kind < 0.75:
            return (
                f"if (({x} & {self.random.choice([3, 63, 1023])}) == 1) {self.random.choice(calls)}"
            )
        if kind < 0.85:
            return f"if ({x} & {n}) {{ {self.body(depth + 1)} }} else {{ {self.body(depth + 1)} }}"
        if kind < 0.93:
            return f"if ({x} % {n + 1} == 0) {{ {self.body(depth + 1)} NEXT; }}"
        cases = " ".join(
            f"case {value}: {self.statement(2)} {self.random.choice(['break;'] * 3 + [''])}"
            for value in self.random.sample(range(16), 10)
        )
        return f"switch ({x} & 15) {{ {cases} default: {y}++; }}"

    def body(self, depth=0):
        return " ".join(self.statement(depth) for _ in range(self.random.randrange(4)))

    def table(self, prefix):
        """The initialiser of a table by opcode. The last handler takes those out of range."""
        return "{%s}" % ", ".join(f"{prefix}{min(i, self.count)}" for i in range(self.table_size))

    def program(self, lines):
        opcodes = (self.random.randrange(self.random.choice([self.count] * 5 + [256]))
                   for _ in range(1100 + 40 * 13))
        return "\n".join([
            PRELUDE, MACHINE, f"#define SEED {self.seed}", f"#define TRAINED {self.count * 2 // 3}",
            "static const unsigned char every_opcode[] = {%s};" % ",".join(map(str, opcodes)),
            *lines, MAIN])
