// A musttail register machine whose array handlers always call through a pointer, and whose others
// have rare calls, so they push and pop. BY_HAND: the same handlers, marked preserve_none.
#include "language.h"

typedef struct Op Op;

#ifdef BY_HAND
#define CONVENTION __attribute__((preserve_none))
#else
#define CONVENTION
#endif
typedef struct Machine {
  Value *(*locate)(const Value *, const Value *);
  long cycles;
} Machine;
struct Op {
  CONVENTION Value *(*handler)(Machine *, Value *, const Op *, long);
  int a, b, c;
};
#define HANDLER(name)                                                                              \
  CONVENTION static Value *do_##name(Machine *m, Value *s, const Op *op, long cycles)
#define NEXT(to)                                                                                   \
  do {                                                                                             \
    const Op *next = (to);                                                                         \
    __attribute__((musttail)) return next->handler(m, s, next, cycles + 1);                        \
  } while (0)
#define OP(name, ...) {do_##name, __VA_ARGS__}

#include "register_handlers.inc"
HANDLER(get) {
  Value *item = m->locate(B, C);
  COPY(A, item);
  NEXT(op + 1);
}
HANDLER(set) {
  Value *item = m->locate(B, C);
  COPY(item, A);
  NEXT(op + 1);
}
HANDLER(halt) {
  m->cycles += cycles;
  return A;
}

NOINLINE Value *locate(const Value *array, const Value *index) {
  if (array->tag != ARRAY || index->tag != INT || index->i < 0 || index->i >= array->length)
    fail("bad index");
  return array->items + index->i;
}
Machine machine = {locate};

NOINLINE Value run(Value *s, const Op *op) {
  return *op->handler(&machine, s, op, 0);
}

#include "register_script.inc"

int main(int argc, char **argv) {
  return check(45, argc, argv);
}
