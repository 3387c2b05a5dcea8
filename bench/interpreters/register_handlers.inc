// The handlers that every register machine has. HANDLER and NEXT give them their shape.
#define A (s + op->a)
#define B (s + op->b)
#define C (s + op->c)
#define BOTH(type) (B->tag == type && C->tag == type)
#define PUT(field, type, value) (A->field = (value), A->tag = type)
#define ARITHMETIC(sign, checked)                                                                  \
  long result;                                                                                     \
  if (BOTH(INT) && !checked(B->i, C->i, &result)) PUT(i, INT, result);                             \
  else if (BOTH(REAL)) PUT(r, REAL, B->r sign C->r);                                               \
  else *A = slow_arithmetic(#sign[0], B, C);                                                       \
  NEXT(op + 1);
#define COMPARISON(sign)                                                                           \
  if (BOTH(INT)) PUT(i, INT, B->i sign C->i);                                                      \
  else *A = slow_arithmetic(#sign[0], B, C);                                                       \
  NEXT(op + 1);
#define CHECK_INDEX if (B->tag != ARRAY || C->tag != INT || C->i < 0 || C->i >= B->length) fail("bad index");
#define COPY(to, from) ((to)->i = (from)->i, (to)->tag = (from)->tag)

HANDLER(move) { COPY(A, B); NEXT(op + 1); }
HANDLER(add) { ARITHMETIC(+, __builtin_add_overflow) }
HANDLER(sub) { ARITHMETIC(-, __builtin_sub_overflow) }
HANDLER(mul) { ARITHMETIC(*, __builtin_mul_overflow) }
HANDLER(mod) {
  if (BOTH(INT) && C->i > 0) PUT(i, INT, B->i % C->i);
  else *A = slow_arithmetic('%', B, C);
  NEXT(op + 1);
}
HANDLER(mask) { if (!BOTH(INT)) fail("not an integer"); PUT(i, INT, B->i & C->i); NEXT(op + 1); }
HANDLER(shift) { if (!BOTH(INT)) fail("not an integer"); PUT(i, INT, B->i >> (C->i & 63)); NEXT(op + 1); }
HANDLER(less) { COMPARISON(<) }
HANDLER(equal) { COMPARISON(==) }
HANDLER(increment) {
  static const Value one = {.i = 1, INT};
  if (A->tag == INT && A->i < __LONG_MAX__) A->i++;
  else *A = slow_arithmetic('+', A, &one);
  NEXT(op + 1);
}
HANDLER(to_real) { if (B->tag != INT) fail("not an integer"); PUT(r, REAL, B->i); NEXT(op + 1); }
HANDLER(jump) { NEXT(op + op->c); }
HANDLER(jump_if) { if (B->tag != NIL && B->i) NEXT(op + op->c); NEXT(op + 1); }
HANDLER(jump_unless) { if (B->tag == NIL || !B->i) NEXT(op + op->c); NEXT(op + 1); }
