// A call-threaded register machine: each handler returns the next instruction to a loop.
// BY_HAND: handlers tail-call the next one and keep no registers (musttail, preserve_none).
#include "language.h"

typedef struct Op Op;

#ifdef BY_HAND
#define CONVENTION __attribute__((preserve_none))
#define NEXT(to)                                                                                   \
  do {                                                                                             \
    const Op *next = (to);                                                                         \
    __attribute__((musttail)) return next->handler(s, next);                                       \
  } while (0)
#else
#define CONVENTION
#define NEXT(to) return (to)
#endif
struct Op {
  CONVENTION const Op *(*handler)(Value *, const Op *);
  int a, b, c;
};
#define HANDLER(name) CONVENTION static const Op *do_##name(Value *s, const Op *op)
#define OP(name, ...) {do_##name, __VA_ARGS__}

#include "register_handlers.inc"
HANDLER(get) {
  CHECK_INDEX Value *item = B->items + C->i;
  COPY(A, item);
  NEXT(op + 1);
}
HANDLER(set) {
  CHECK_INDEX Value *item = B->items + C->i;
  COPY(item, A);
  NEXT(op + 1);
}
HANDLER(halt) {
  s[0] = *A;
  return NULL;
}

NOINLINE Value run(Value *s, const Op *op) {
  while ((op = op->handler(s, op))) {
  }
  return s[0];
}

#include "register_script.inc"

int main(int argc, char **argv) {
  return check(45, argc, argv);
}
