"""Register machines whose code holds its handlers' addresses, and whose state is in memory.

Handlers return a status to a loop, or tail-call each other. Some are external, noinline or called
directly, the program compares their addresses, and stores through other pointers may hit the state.
"""
import random

from .prelude import PRELUDE

MACHINE = r"""
typedef struct Op Op;
typedef struct { u64 value; unsigned tag; } Slot;
typedef struct Frame { u64 *top; const Op *pc; unsigned depth; Slot slots[8]; } Frame;
typedef int Handler(Frame *);
struct Op { Handler *handler; long a, b; };
enum { LENGTH = 300 };
static Op script[LENGTH + 8];
static Frame frames[2], *current;
static u64 stack[64];
static unsigned fuel;
static const Op **volatile pc_alias = &frames[0].pc;
static u64 **volatile top_alias = &frames[1].top;
#define A (f->slots + op->a)
#define B ((Slot *)((char *)f->slots + op->b))
NOINLINE u64 slow(const Slot *a, Slot *b) { b->tag = 1; return stir(a->value + b->value); }
NOINLINE void restart(Frame *f) { f->pc = script + stir(f->depth) % 16; f->top = stack + 32; }
NOINLINE int again(Frame *f) { if (!fuel--) return -1; restart(f); return 0; }
"""
LOOP = r"""
NOINLINE u64 run(Frame *f) {
  for (int status;;)
    if ((status = f->pc->handler(f))) {
      if (status < 0) return f->slots[0].value + (u64)(f->top - stack);
      f = current;
    }
}
"""
CHAIN = r"""
NOINLINE u64 run(Frame *f) { while (f->pc->handler(f) >= 0) f = current; return f->depth; }
"""
MAIN = r"""
int main(int argc, char **argv) {
  static u64 state = SEED, round;
  for (round = 0; round < 30; round++) {
    int length = argc > 1 && round == 0 ? 40 : LENGTH;
    for (int i = 0; i < length + 8; i++) {
      state = state * 6364136223846793005ull + 1442695040888963407ull;
      Op op = {i < length ? handlers[(state >> 33) % (COUNT - (argc > 1 ? 0 : 2))] : again,
               (long)(state >> 20 & 7), (long)((state >> 25 & 7) * sizeof(Slot))};
      script[i] = op;
      trace += op.handler == op0 || op.handler == op1;
    }
    for (int i = 0; i < 16; i++)
      frames[i & 1].slots[i / 2].tag = argc > 1 ? (i + round) % 3 : round + i > 0;
    restart(frames), restart(frames + 1), current = frames, fuel = 5;
    PROTECT(stir(run(current)))
  }
  printf("%llu\n", trace);
}
"""


def statement(generator):
    n = generator.randrange(1, 9)
    return generator.choice([
        f"{{ Slot *a = A, *b = B; if (a->tag == 1 && b->tag == 1) a->value += b->value * {n}; "
        "else a->value = slow(a, b); }",
        "{ Slot *b = B; if (b->tag == 1) trace += b->value; else slow(b, b); }",
        f"A->value = B->value + {n};",
        "if (f->top < stack + 60) *f->top++ = A->value;",
        "if (f->top > stack + 4) B->value ^= *--f->top;",
        f"f->depth += {n}; A->value += stack[f->depth & 63];",
        f"if (A->value % 64 == {n}) {{ *top_alias = stack + {n}; trace += *f->top; }}",
        f"if (A->value % 512 == {n}) {{ u64 own[3] = {{A->value}}; Slot copy = {{own[op->a % 3]}}; "
        "slow(A, &copy); }",
        f"if (B->tag == 2 && trace % 16 == {n}) {{ GUARD(A->value); FAIL(B->value); }}",
    ])


def ending(generator):
    return generator.choice(["f->pc = op + 1; NEXT;"] * 4 + [
        "f->pc++; NEXT;",
        "f->pc = op + 1 + (A->value & 1); NEXT;",
        "f->pc = op + 1; if (f == frames && A->value % 4 == 0) *pc_alias = op + 2; NEXT;",
        "f->pc = op + 1; if (A->value % 8) NEXT; current = frames + (f == frames); return 1;",
        "if (A->tag != 1) return op0(f); f->pc = op + 1; NEXT;",
    ])


def program(seed):
    generator = random.Random(seed)
    count = generator.choice([14, 16, 24])
    is_chain = generator.random() < 0.3
    lines = ["#define NEXT __attribute__((musttail)) return f->pc->handler(f)" if is_chain
             else "#define NEXT return 0"]
    for i in range(count):
        linkage = generator.choice(["static"] * 8 + ["", "", "NOINLINE"])
        body = " ".join(statement(generator) for _ in range(generator.randrange(3)))
        last = ending(generator) if i else "f->pc = op + 1; NEXT;"
        lines.append(f"{linkage} int op{i}(Frame *f) {{ const Op *op = f->pc; {body} "
                     f"trace += {i}; {last} }}")
    names = ", ".join(f"op{i}" for i in range(count))
    return "\n".join([PRELUDE, MACHINE, f"#define SEED {seed}", f"#define COUNT {count}", *lines,
                      f"static Handler *const handlers[] = {{{names}}};",
                      CHAIN if is_chain else LOOP, MAIN])
