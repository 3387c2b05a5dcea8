"""Loops that call setjmp on one trip and come back to it by longjmp from a later one.

What they read afterwards is not volatile. It is derived from the loop's pointers just before
setjmp and not changed since, so C promises its value, though the pointers have moved on.
"""
import random

from .prelude import PRELUDE

HELPERS = r"""
static jmp_buf mark;
static char text[96];
static volatile int is_marked;
static volatile u64 seed = 3, sink;
NOINLINE void note(const char *p) { trace = trace * 31 + (u64)(p - text); }
NOINLINE void use(u64 x) { sink = x; }
NOINLINE void step(const char *p) {
  if (*p != '!' || !is_marked) return;
  is_marked = 0;
  text[p - text] = '.';
  longjmp(mark, 1);
}
"""
# A text ends well before its array does. Only under "all" does it hold a '!'.
MAIN = r"""
int main(int argc, char **argv) {
  for (int round = 0; round < 200; round++)
    for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++) {
      snprintf(text, sizeof text, "%.*s(%.*s%cefgh", round % 3, "ab", 1 + round % 4, "c+(d",
               argc > 1 && round % 5 != 4 ? '!' : '+');
      is_marked = 0;
      stir(functions[i](text));
    }
  printf("%llu\n", trace);
}
"""


def function(generator, name):
    gap = generator.randint(5, 9)
    offsets = generator.sample(range(1, 5), generator.randint(1, 3))
    kept = {f"kept{offset}": f"{generator.choice(['p', 'p', 'twin'])} + {offset}"
            for offset in offsets}
    # LLVM itself goes wrong if it can fold such a pointer into a load, or sink it to its one use.
    reads = " ".join(f"note({each});" for each in kept)
    once = generator.choice(["", "&& !is_marked", "&& !is_marked"])
    # To go on, the loop must set anew all that it has changed.
    resumed = generator.choice(["return 1;", f"p = text + seed; twin = p + {gap}; continue;"])
    # These are hotter than the pointers, which therefore live on the stack.
    held = [f"held{i}" for i in range(generator.choice([3, 6, 8, 10]))]
    pressure = " ".join(f"use({each});" for each in held)
    return "\n".join([
        f"NOINLINE u64 {name}(const char *p) {{", *(f"const u64 {each} = seed;" for each in held),
        f"for (const char *twin = p + {gap}; *p; p++, twin++) {{",
        f"if (*p == '(' {once}) {{",
        *(f"const char *{each} = {pointer};" for each, pointer in kept.items()),
        f"if (setjmp(mark)) {{ stir(0); {reads} {resumed} }}",
        f"is_marked = 1; {reads} }}",
        generator.choice(["", "note(twin);", "if (*p == '+') { p++; twin++; note(twin); }"]),
        f"for (u64 k = seed * {generator.randint(1, 4)}; k; k--) {{ {pressure} }}",
        "step(p); }", "return 0; }"])


def program(seed):
    generator = random.Random(seed)
    names = [f"f{i}" for i in range(4)]
    return "\n".join([
        PRELUDE, HELPERS, *(function(generator, name) for name in names),
        f"static u64 (*const volatile functions[])(const char *) = {{{', '.join(names)}}};", MAIN])
