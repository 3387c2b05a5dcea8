// A stack machine that keeps its program counter and stack pointer in the machine's struct.
// BY_HAND: they are locals of the loop, written back only before a rare call.
#include "language.h"

enum { N, TABLE, X, I, K, MEAN, SLOTS };
#define SCRIPT /* positions of the labels: loop 7, odd 35, join 37, test 53 */                     \
  OP(number, 1), OP(store, X), OP(number, 0), OP(store, I), OP(fraction, 0), OP(store, MEAN),      \
      OP(jump, 53), OP(load, X), OP(number, 75), OP(mul, 0), OP(number, 74), OP(add, 0),           \
      OP(load, SLOTS), OP(mod, 0), OP(copy, 0), OP(store, X), OP(number, 63), OP(mask, 0),         \
      OP(store, K), OP(load, TABLE), OP(load, K), OP(load, TABLE), OP(load, K), OP(get, 0),        \
      OP(load, X), OP(number, 1), OP(mask, 0), OP(number, 0), OP(equal, 0), OP(jump_unless, 35),   \
      OP(load, X), OP(number, 3), OP(shift, 0), OP(add, 0), OP(jump, 37), OP(load, I), OP(sub, 0), \
      OP(set, 0), OP(load, MEAN), OP(fraction, 50), OP(mul, 0), OP(load, TABLE), OP(load, K),      \
      OP(get, 0), OP(to_real, 0), OP(add, 0), OP(store, MEAN), OP(load, I), OP(number, 1),         \
      OP(add, 0), OP(copy, 0), OP(store, I), OP(drop, 0), OP(load, I), OP(load, N), OP(less, 0),   \
      OP(jump_if, 7), OP(load, MEAN), OP(halt, 0)
enum {
  op_number,
  op_fraction,
  op_load,
  op_store,
  op_copy,
  op_drop,
  op_add,
  op_sub,
  op_mul,
  op_mod,
  op_mask,
  op_shift,
  op_less,
  op_equal,
  op_to_real,
  op_get,
  op_set,
  op_jump,
  op_jump_if,
  op_jump_unless,
  op_halt
};
typedef struct Machine {
  const unsigned char *code, *pc;
  Value *sp, *limit, *locals, stack[16];
} Machine;
#define OP(name, argument) op_##name, argument
#define HANDLER(name) case op_##name:
#define ARGUMENT PC[-1]
#define NEXT continue
#define JUMP                                                                                       \
  {                                                                                                \
    PC = CODE + 2 * ARGUMENT;                                                                      \
    continue;                                                                                      \
  }
#define FAIL(why) (SAVE, fail(why))
#define SLOW(sign) (SAVE, *a = slow_arithmetic(sign, a, b))
#define PUSH(value)                                                                                \
  Value pushed = (value);                                                                          \
  if (SP == m->limit)                                                                              \
    FAIL("stack overflow");                                                                        \
  *SP++ = pushed
#define BOTH(type) (a->tag == type && b->tag == type)
#define OPERANDS Value *b = --SP, *a = b - 1;
#define ARITHMETIC(sign, checked)                                                                  \
  OPERANDS long result;                                                                            \
  if (BOTH(INT) && !checked(a->i, b->i, &result))                                                  \
    a->i = result;                                                                                 \
  else if (BOTH(REAL))                                                                             \
    a->r = a->r sign b->r;                                                                         \
  else                                                                                             \
    SLOW(#sign[0]);
#define CHECK_INDEX                                                                                \
  if (a->tag != ARRAY || b->tag != INT || b->i < 0 || b->i >= a->length)                           \
    FAIL("bad index");

NOINLINE Value run(Machine *m) {
#ifdef BY_HAND
  const unsigned char *CODE = m->code, *PC = m->pc;
  Value *SP = m->sp, *LOCALS = m->locals;
#define SAVE (m->pc = PC, m->sp = SP)
#else
#define CODE m->code
#define PC m->pc
#define SP m->sp
#define LOCALS m->locals
#define SAVE (void)0
#endif
  for (;;)
    switch ((PC += 2)[-2]) {
      HANDLER(number) {
        PUSH(integer(ARGUMENT));
        NEXT;
      }
      HANDLER(fraction) {
        PUSH(real(ARGUMENT * 0.01));
        NEXT;
      }
      HANDLER(load) {
        PUSH(LOCALS[ARGUMENT]);
        NEXT;
      }
      HANDLER(store) {
        LOCALS[ARGUMENT] = *--SP;
        NEXT;
      }
      HANDLER(copy) {
        PUSH(SP[-1]);
        NEXT;
      }
      HANDLER(drop) {
        SP--;
        NEXT;
      }
      HANDLER(add) {
        ARITHMETIC(+, __builtin_add_overflow) NEXT;
      }
      HANDLER(sub) {
        ARITHMETIC(-, __builtin_sub_overflow) NEXT;
      }
      HANDLER(mul) {
        ARITHMETIC(*, __builtin_mul_overflow) NEXT;
      }
      HANDLER(mod) {
        OPERANDS if (BOTH(INT) && b->i > 0) a->i %= b->i;
        else SLOW('%');
        NEXT;
      }
      HANDLER(mask) {
        OPERANDS if (!BOTH(INT)) FAIL("not an integer");
        a->i &= b->i;
        NEXT;
      }
      HANDLER(shift) {
        OPERANDS if (!BOTH(INT)) FAIL("not an integer");
        a->i >>= b->i & 63;
        NEXT;
      }
      HANDLER(less) {
        OPERANDS if (BOTH(INT)) a->i = a->i < b->i;
        else SLOW('<');
        NEXT;
      }
      HANDLER(equal) {
        OPERANDS if (BOTH(INT)) a->i = a->i == b->i;
        else SLOW('=');
        NEXT;
      }
      HANDLER(to_real) {
        Value *a = SP - 1;
        if (a->tag != INT)
          FAIL("not an integer");
        *a = real(a->i);
        NEXT;
      }
      HANDLER(get) {
        OPERANDS CHECK_INDEX *a = a->items[b->i];
        NEXT;
      }
      HANDLER(set) {
        Value *a = SP -= 3, *b = a + 1;
        CHECK_INDEX a->items[b->i] = a[2];
        NEXT;
      }
      HANDLER(jump) {
        JUMP;
      }
      HANDLER(jump_if) {
        Value *a = --SP;
        if (a->tag != NIL && a->i)
          JUMP;
        NEXT;
      }
      HANDLER(jump_unless) {
        Value *a = --SP;
        if (a->tag == NIL || !a->i)
          JUMP;
        NEXT;
      }
      HANDLER(halt) return SAVE, SP[-1];
    default:
      FAIL("bad opcode");
    }
}

unsigned char script[] = {SCRIPT};
Machine machine;

static Value start(Value *locals) {
  machine = (Machine){script, script, machine.stack, machine.stack + 16, locals};
  return run(&machine);
}

static double evaluate(Value n, int length, long modulus) {
  Value table[64], locals[SLOTS + 1] = {[N] = n,
                                        [TABLE] = {.items = table, ARRAY, length},
                                        [SLOTS] = integer(modulus)};
  for (int i = 0; i < 64; i++)
    table[i] = integer(0);
  return start(locals).r;
}

int main(int argc, char **argv) {
  return check(28, argc, argv);
}
