"""The shapes of interpreter. Each function here writes one around the handlers of bytecode.py."""
from .bytecode import Bytecode

FETCH = "if (trap) trap = service(pc); if (pc > code + 1024) pc = code; word = *pc++"


class State:
    """The interpreter's variables. Those that are `stored` live behind the pointer `vm`."""

    def __init__(self, bytecode, stored):
        self.variables = {
            **{name: ("u64 ", f"start + {i}") for i, name in enumerate(bytecode.registers)},
            "pc": ("const unsigned char *", "code"), "word": ("unsigned ", "0"),
            "trap": ("int ", "pending"), "fuel": ("unsigned ", "steps"),
            "frame": ("u64 *", "memory"), "locals": ("u64 *", "memory + 9")}
        self.stored = [name for name in self.variables if stored(name)]
        self.result = " ^ ".join([*bytecode.registers, "(u64)(pc - code)"])

    def declaration(self, name):
        return self.variables[name][0] + name

    def definitions(self):
        fields = " ".join(f"{self.declaration(name)};" for name in self.stored)
        return [f"typedef struct {{ int unused; {fields} }} Machine;",
                "static Machine machine, *volatile current = &machine;",
                *(f"#define {name} (vm->{name})" for name in self.stored)]

    def opening(self, machine="current"):
        return [f"NOINLINE u64 run(u64 start, unsigned steps) {{ Machine *vm = {machine};",
                *(f"{name if name in self.stored else self.declaration(name)} = {value};"
                  for name, (_, value) in self.variables.items())]


def one_function(bytecode, dispatch, label):
    """A loop whose state is in locals, in a struct or in a global. Some handlers fall through."""
    stored = bytecode.random.choice([[], [], [], ["pc", "frame", "a"], ["pc", *"abcdefgh"]])
    state = State(bytecode, lambda name: name in stored)
    handlers = [f"{label(i)}: {{ {bytecode.body()} }} {'NEXT;' * (bytecode.random.random() < 0.9)}"
                for i in range(bytecode.count)]
    return bytecode.program([
        *state.definitions(), f"#define FETCH if (!fuel--) goto done; {FETCH}",
        *state.opening(bytecode.random.choice(["current", "&machine"])), *dispatch, *handlers,
        f"{label(bytecode.count)}: {{ a += word; {bytecode.body()} }} NEXT;",
        f"}}}} done: return {state.result}; }}"])


def switch_loop(seed):
    bytecode = Bytecode(seed)
    return one_function(
        bytecode, ["#define NEXT continue", f"for (;;) {{ FETCH; switch ({bytecode.opcode}) {{"],
        lambda i: f"case {i}" if i < bytecode.count else "default")


def unreachable_default(seed):
    bytecode = Bytecode(seed)
    return one_function(
        bytecode, ["#define NEXT continue",
                   f"static volatile unsigned last = {bytecode.count};",
                   "for (;;) { FETCH; switch (word < last ? word : word % (last + 1)) {",
                   "default: __builtin_unreachable();"],
        lambda i: f"case {i}")


def computed_goto(seed):
    bytecode = Bytecode(seed)
    return one_function(
        bytecode, [f"#define NEXT do {{ FETCH; goto *labels[{bytecode.opcode}]; }} while (0)",
                   f"static void *const labels[] = {bytecode.table('&&op')};", "NEXT; {{"],
        lambda i: f"op{i}")


def handler_functions(bytecode, result, parameters):
    heads = [f"static {result} op{i}({parameters})" for i in range(bytecode.count + 1)]
    return [*(f"{head};" for head in heads),
            f"static {result} (*const handlers[])({parameters}) = {bytecode.table('op')};",
            *(f"{head} {{ {bytecode.body()} NEXT; }}" for head in heads)]


def call_loop(seed):
    bytecode = Bytecode(seed)
    state = State(bytecode, lambda name: name not in ("pc", "fuel"))
    return bytecode.program([
        *state.definitions(), "#define NEXT return pc",
        *handler_functions(bytecode, "const unsigned char *",
                           "Machine *vm, const unsigned char *pc"),
        *state.opening(),
        f"while (fuel--) {{ {FETCH}; pc = handlers[{bytecode.opcode}](vm, pc); }}",
        f"return {state.result}; }}"])


def tail_calls(seed):
    bytecode = Bytecode(seed)
    passed = ["pc", "fuel", *bytecode.random.sample(["a", "b", "word", "frame", "locals"], 3)]
    state = State(bytecode, lambda name: name not in passed)
    call = f"handlers[{bytecode.opcode}](vm, {', '.join(passed)})"
    return bytecode.program([
        *state.definitions(),
        f"#define NEXT do {{ if (!fuel--) return {state.result}; {FETCH}; "
        f"__attribute__((musttail)) return {call}; }} while (0)",
        *handler_functions(bytecode, "u64",
                           ", ".join(["Machine *vm", *map(state.declaration, passed)])),
        *state.opening(), f"return {call}; }}"])


def tree_walker(seed):
    """The code is the tree, in prefix order."""
    bytecode = Bytecode(seed)
    state = State(bytecode, lambda name: name != "word")
    child = "walk(vm, depth + 1)"
    endings = ["return word;", "return a;", f"return {child};", f"return {child} * 3 + word;",
               f"{{ u64 left = {child}; return left - {child}; }}",
               f"if ({child} & 1) return {child}; return b;"]
    nodes = [f"case {i}: {{ {bytecode.body(1)} }} {bytecode.random.choice(endings)}"
             for i in range(bytecode.count)]
    return bytecode.program([
        *state.definitions(), "#define NEXT return depth",
        "static u64 walk(Machine *vm, unsigned depth) {",
        f"unsigned word; if (!fuel || depth > 6) return 1; fuel--; {FETCH};",
        f"switch ({bytecode.opcode}) {{", *nodes, "default: return stir(word); }}",
        *state.opening(), "while (fuel) { u64 value = walk(vm, 0); a += value; }",
        f"return {state.result}; }}"])
