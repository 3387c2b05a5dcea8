// A tree walker whose one recursive switch pays its largest case's prologue at every node, leaves
// too. BY_HAND: leaves are read in place, and every other kind is a noinline function behind a bare
// jump.
#include "language.h"

#define INNER(F)                                                                                   \
  F(assign)                                                                                        \
  F(add)                                                                                           \
  F(sub)                                                                                           \
  F(mul)                                                                                           \
  F(mod) F(mask) F(shift) F(less) F(equal) F(to_real) F(get) F(set) F(choose) F(loop) F(sequence)
#define NUMBER(name) is_##name,
enum { is_constant, is_variable, INNER(NUMBER) };
typedef struct Node {
  int kind, slot;
  const struct Node *a, *b, *c;
  Value value;
} Node;

#ifdef BY_HAND
#define CASE(name) NOINLINE static Value do_##name(const Node *n, Value *s)
static Value walk(const Node *n, Value *s);
static inline __attribute__((always_inline)) Value eval(const Node *n, Value *s) {
  return n->kind == is_variable ? s[n->slot] : n->kind == is_constant ? n->value : walk(n, s);
}
#else
#define CASE(name) static Value do_##name(const Node *n, Value *s)
#define walk eval
static Value eval(const Node *n, Value *s);
#endif
#define OPERANDS Value a = eval(n->a, s), b = eval(n->b, s);
#define BOTH(type) (a.tag == type && b.tag == type)
#define ARITHMETIC(sign, checked)                                                                  \
  OPERANDS long result;                                                                            \
  if (BOTH(INT) && !checked(a.i, b.i, &result))                                                    \
    return integer(result);                                                                        \
  return BOTH(REAL) ? real(a.r sign b.r) : slow(#sign[0], a, b);
#define CHECK_INDEX                                                                                \
  if (a.tag != ARRAY || b.tag != INT || b.i < 0 || b.i >= a.length)                                \
    fail("bad index");

NOINLINE Value slow(int sign, Value a, Value b) {
  return slow_arithmetic(sign, &a, &b);
}
static inline int truth(Value v) {
  return v.tag != NIL && v.i;
}
CASE(assign) {
  return s[n->slot] = eval(n->a, s);
}
CASE(add){ARITHMETIC(+, __builtin_add_overflow)} CASE(sub){
    ARITHMETIC(-, __builtin_sub_overflow)} CASE(mul){
    ARITHMETIC(*, __builtin_mul_overflow)} CASE(mod) {
  OPERANDS return BOTH(INT) && b.i > 0 ? integer(a.i % b.i) : slow('%', a, b);
}
CASE(mask) {
  OPERANDS if (!BOTH(INT)) fail("not an integer");
  return integer(a.i & b.i);
}
CASE(shift) {
  OPERANDS if (!BOTH(INT)) fail("not an integer");
  return integer(a.i >> (b.i & 63));
}
CASE(less) {
  OPERANDS return BOTH(INT) ? integer(a.i < b.i) : slow('<', a, b);
}
CASE(equal) {
  OPERANDS return BOTH(INT) ? integer(a.i == b.i) : slow('=', a, b);
}
CASE(to_real) {
  Value a = eval(n->a, s);
  if (a.tag != INT)
    fail("not an integer");
  return real(a.i);
}
CASE(get) {
  OPERANDS CHECK_INDEX return a.items[b.i];
}
CASE(set) {
  OPERANDS CHECK_INDEX return a.items[b.i] = eval(n->c, s);
}
CASE(choose) {
  return eval(truth(eval(n->a, s)) ? n->b : n->c, s);
}
CASE(loop) {
  while (truth(eval(n->a, s)))
    eval(n->b, s);
  return eval(n->c, s);
}
CASE(sequence) {
  eval(n->a, s);
  eval(n->b, s);
  return eval(n->c, s);
}
#define DISPATCH(name)                                                                             \
  case is_##name:                                                                                  \
    return do_##name(n, s);

NOINLINE static Value walk(const Node *n, Value *s) {
  switch (n->kind) {
  case is_constant:
    return n->value;
  case is_variable:
    return s[n->slot];
    INNER(DISPATCH)
  default:
    __builtin_unreachable();
  }
}

enum { N, TABLE, MODULUS, X, I, K, MEAN, SLOTS };
#define NODE(name, ...) &(Node){is_##name, 0, __VA_ARGS__}
#define V(slot) &(Node){is_variable, slot}
#define C(number) &(Node){is_constant, .value = {.i = number, INT}}
#define LET(slot, a) &(Node){is_assign, slot, a}
#define HALF &(Node){is_constant, .value = {.r = 0.5, REAL}}
#define ITEM NODE(get, V(TABLE), V(K))
const Node *script = NODE(
    loop, NODE(less, V(I), V(N)),
    NODE(sequence,
         NODE(sequence, LET(X, NODE(mod, NODE(add, NODE(mul, V(X), C(75)), C(74)), V(MODULUS))),
              LET(K, NODE(mask, V(X), C(63))),
              NODE(set, V(TABLE), V(K),
                   NODE(choose, NODE(equal, NODE(mask, V(X), C(1)), C(0)),
                        NODE(add, ITEM, NODE(shift, V(X), C(3))), NODE(sub, ITEM, V(I))))),
         LET(MEAN, NODE(add, NODE(mul, V(MEAN), HALF), NODE(to_real, ITEM))),
         LET(I, NODE(add, V(I), C(1)))),
    V(MEAN));

static double evaluate(Value n, int length, long modulus) {
  Value table[64], s[SLOTS] = {n,
                               {.items = table, ARRAY, length},
                               integer(modulus),
                               integer(1),
                               integer(0),
                               [MEAN] = real(0)};
  for (int i = 0; i < 64; i++)
    table[i] = integer(0);
  return eval(script, s).r;
}

int main(int argc, char **argv) {
  return check(18, argc, argv);
}
