"""Functions whose frames differ and whose cold paths look alike.

Their early exits need no frame, so they are shrink-wrapped, and some cold paths lie outside the
frame. Others end in one of a few calls that never return, which a linker may take for one another.
"""
import random

from .prelude import PRELUDE

HELPERS = r"""
// Arguments would be moved to saved registers on entry, which prevents shrink-wrapping.
static volatile u64 input, odd, sink, other_sink;
#define FAILURE(name) __attribute__((noreturn, noinline, used)) \
  void name(const char *file, const char *what, int line, int code, long value)
FAILURE(fail) { stir((u64)(*file + *what + line + code + value)); FAIL(line); }
NOINLINE u64 fill(u64 *slots, u64 count, u64 x) { slots[0] = x; return slots[count - 1] = x * 3; }
"""
# Each function takes one cold path for each of the lowest bits of `odd`, which training leaves 0.
MAIN = r"""
NOINLINE u64 call(u64 (*function)(void)) {
  u64 first = trace, second = input, third = sink;
  PROTECT(stir(function()))
  return first + second * third;
}
int main(int argc, char **argv) {
  for (u64 x = 0; x < 400; x++)
    for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++) {
      input = x * 5 + 1;
      odd = argc > 1 && x < 40 ? 1 << x % 5 : 0;
      stir(call(functions[i]));
    }
  printf("%llu\n", trace + sink + other_sink);
}
"""


def frame(generator):
    size = generator.choice([2, 4, 9, 40, 700])
    return generator.choice([
        f"u64 slots[{size}]; u64 y = fill(slots, {size}, x);",
        f"u64 slots[{size}]; u64 y = fill(slots, {size}, x);",
        f"u64 slots[{size}] __attribute__((aligned(64))); u64 y = fill(slots, {size}, x);",
        "u64 y = fill((u64 *)__builtin_alloca(8 * (x % 4 + 1)), x % 4 + 1, x);",
        "u64 y = stir(x);"])


def function(generator, name, failures):
    n = generator.randrange(2, 5)
    stores = f"sink = 1; other_sink = {n}; sink = 3; other_sink = sink + input;"
    frameless = generator.choice([
        "", f"if (odd & 1) {{ {stores} return 0; }}", f"if (odd & 1) {{ {stores} }}"])
    early_exit = generator.choice([
        "", "if (input % 8 == 7) return 0;", "if (input % 8 > 5) return 1;"])
    held = [f"held{i}" for i in range(generator.randrange(7))]
    cold = [generator.choice(failures)] * 4 + [
        f"{{ y += stir(y + {n}); {stores} }}", f"{{ {stores} return stir(y); }}",
        f"{{ GUARD(y); {generator.choice(failures)} }}"]
    checks = [f"if (odd & {2 << i}) {generator.choice(cold)} y += stir(y);"
              for i in range(generator.choice([1, 1, 2, 3]))]
    if generator.random() < 0.4:  # the whole cold part is a call that others have too
        frameless, checks = "", [f"if (odd & 2) {generator.choice(failures)}"]
    return "\n".join([
        f"NOINLINE u64 {name}(void) {{", frameless, early_exit, "u64 x = input;",
        *(f"u64 {each} = sink;" for each in held), frame(generator), *checks,
        f"return {' * 3 + '.join(['y', *held])}; }}"])


def program(seed):
    generator = random.Random(seed)
    failures = [f'fail("file", "what", {line}, 22, 0x123456789abcdef);'
                for line in range(generator.randint(1, 2))]
    names = [f"f{i}" for i in range(generator.randint(6, 9))]
    return "\n".join([
        PRELUDE, HELPERS, *(function(generator, name, failures) for name in names),
        f"static u64 (*const volatile functions[])(void) = {{{', '.join(names)}}};", MAIN])
