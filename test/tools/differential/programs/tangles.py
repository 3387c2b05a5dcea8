"""Three small functions of tangled control flow, with exceptions, setjmp or computed goto.

-DEDITED makes a later version of the program, for which an earlier profile is stale.
"""
import random

PRELUDE = """#include <setjmp.h>
#include <stdio.h>
static unsigned sum, fuel;
static volatile int all;
__attribute__((noinline)) static unsigned mix(unsigned x) { return sum = sum * 31 + (x ^ x >> 7); }
#ifdef EDITED
#define EDIT(statement) statement
#else
#define EDIT(statement)
#endif
#ifdef __cplusplus
struct Guard { unsigned tag; ~Guard() { mix(tag); } };
struct Base { unsigned code; };
struct Derived : Base {};
#else
static jmp_buf *handler;
#endif
"""
CALLS = {
    "exceptions": "try { mix(f0(i, sum)); } catch (...) { mix(1); }",
    "setjmp": "jmp_buf top; handler = &top; if (!setjmp(top)) mix(f0(i, sum));",
    "goto": "mix(f0(i, sum));",
}
FUNCTIONS = 3
LABELS = 4


class Function:
    def __init__(self, kind, generator, index):
        self.kind, self.random, self.index = kind, generator, index
        self.has_setjmp = kind == "setjmp" and generator.random() < 0.6

    def value(self):
        a, b = self.random.choices("abc", k=2)
        return self.random.choice([
            f"{a} + {b}", f"{a} * {self.random.randrange(3, 9999, 2)}u", f"({a} ^ {b} >> 3)",
            f"mix({a})", f"{a} / ({b} | 1)", f"{self.random.randrange(99)}u"])

    def condition(self):
        a, b = self.random.choices("abc", k=2)
        return self.random.choice([
            f"{a} % {self.random.choice([2, 3, 50])} == 0", f"{a} % 20", f"{a} < {b}",
            f"all && {a} & 4", f"all && {a} % 5 == 1", f"(float){a} / (float)({b} % 3) > 1e9f"])

    def simple(self):
        target = self.random.choice("abc")
        choices = [f"{target} += {self.value()};"] * 3 + [f"if ({self.condition()}) {self.leave()}"]
        if self.index + 1 < FUNCTIONS:
            callee = self.random.randrange(self.index + 1, FUNCTIONS)
            choices += [f"{target} ^= f{callee}(a + 1, c);"] * 2
        return self.random.choice(choices)

    def leave(self):
        ways = ["{ handler = outer; return b; }" if self.has_setjmp else "return b;"]
        if self.kind == "exceptions":
            ways += ["throw a;", "throw Base{b};", "throw Derived{{c}};"]
        elif self.kind == "setjmp":
            ways += ["longjmp(*handler, 1 + a % 3);"] * 2
        else:
            ways += [f"{{ if (!fuel--) {{ fuel = 0; return a; }} {jump}; }}" for jump in [
                f"goto *labels[c % {LABELS}]", f"goto l{self.random.randrange(LABELS)}"] * 2]
        return self.random.choice(ways)

    def block(self, depth):
        return "{\n" + "".join(self.statement(depth) + "\n"
                               for _ in range(self.random.randint(1, 2))) + "}"

    def statement(self, depth):
        shapes = ["simple", "if", "if", "loop", "switch"]
        shapes += ["try", "try", "guard"] if self.kind == "exceptions" else []
        shape = self.random.choice(shapes) if depth else "simple"
        if shape == "if":
            return f"if ({self.condition()}) {self.block(depth - 1)} else {self.block(0)}"
        if shape == "loop":
            return f"while (fuel && (fuel--, c = c * 5 + 1) % 7) {self.block(depth - 1)}"
        if shape == "switch":
            cases = [f"case {i}: {self.simple()} {self.random.choice(['break;', 'break;', ''])}\n"
                     for i in range(self.random.randint(2, 6))]
            return f"switch (b % (all ? 7 : 4)) {{\n{''.join(cases)}}}"
        if shape == "try":
            caught = self.random.choice(["unsigned", "Base &", "Derived &", "..."])
            return (f"try {self.block(depth - 1)} catch ({caught}) {{ {self.simple()} "
                    f"if ({self.condition()}) throw; }}")
        if shape == "guard":
            return f"{{ Guard guard{{a}}; {self.block(depth - 1)} }}"
        return self.simple()

    def text(self):
        storage = "volatile " if self.has_setjmp else ""
        inlining = self.random.choice(["", "__attribute__((noinline)) "])
        lines = [f"{inlining}static unsigned f{self.index}(unsigned x, unsigned y) {{",
                 f"if (x % {self.random.randint(2, 9)} == 1) return y;",
                 f"{storage}unsigned a = x, b = y, c = x * y + 7;",
                 self.random.choice(["", "EDIT(a *= 3);", "EDIT(if (b & 2) mix(c));"])]
        if self.kind == "goto":
            lines.append("static void *const labels[] = {%s};"
                         % ", ".join(f"&&l{i}" for i in range(LABELS)))
            lines += [f"l{i}: {self.statement(1)} if ({self.condition()}) {self.leave()}"
                      for i in range(LABELS)]
            lines.append(f"if (fuel && b % 5) {{ fuel--; goto *labels[++c % {LABELS}]; }}")
        elif self.has_setjmp:
            lines += ["jmp_buf here, *volatile outer = handler; handler = &here;",
                      f"if (!setjmp(here)) {self.block(2)}",
                      f"else {{ handler = outer; {self.block(1)} }}", "handler = outer;"]
        else:
            lines += [self.statement(2), self.statement(2)]
        return "\n".join([*lines, "return a + b + c;", "}\n"])


def program(kind, seed):
    generator = random.Random(f"{kind} {seed}")
    functions = [Function(kind, generator, index).text() for index in reversed(range(FUNCTIONS))]
    return (PRELUDE + "".join(functions) + "int main(int count, char **words) {\nall = count > 1;\n"
            f"for (volatile unsigned i = 0; i < 150; i = i + 1) {{ fuel = 40; {CALLS[kind]} }}\n"
            'printf("%u\\n", sum);\n}\n')
