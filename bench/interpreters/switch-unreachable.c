// A register machine whose switch has an unreachable default, so that all handlers share one jump.
// BY_HAND: computed goto, with a jump at the end of each handler.
#include "language.h"

#define OPCODES(F)                                                                                 \
  F(move)                                                                                          \
  F(add)                                                                                           \
  F(sub)                                                                                           \
  F(mul)                                                                                           \
  F(mod)                                                                                           \
  F(mask)                                                                                          \
  F(shift)                                                                                         \
  F(less) F(equal) F(increment) F(to_real) F(get) F(set) F(jump) F(jump_if) F(jump_unless) F(halt)
#define NUMBER(name) op_##name,
#define ADDRESS(name) &&do_##name,
enum { OPCODES(NUMBER) };
typedef struct Op {
  unsigned char code;
  int a, b, c;
} Op;
#define OP(name, ...) {op_##name, __VA_ARGS__}

NOINLINE Value run(Value *s, const Op *op) {
#ifdef BY_HAND
#define HANDLER(name) do_##name:
#define NEXT(to) goto *labels[(op = (to))->code]
  static const void *const labels[] = {OPCODES(ADDRESS)};
  NEXT(op);
  {
#else
#define HANDLER(name) case op_##name:
#define NEXT(to)                                                                                   \
  do {                                                                                             \
    op = (to);                                                                                     \
    goto dispatch;                                                                                 \
  } while (0)
dispatch:
  switch (op->code) {
  default:
    __builtin_unreachable();
#endif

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
    HANDLER(halt) return *A;
  }
}

#include "register_script.inc"

int main(int argc, char **argv) {
  return check(55, argc, argv);
}
