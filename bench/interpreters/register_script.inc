// The script of the register machines.
enum { N, TABLE, X, I, K, T, U, MEAN, HALF, C0, C1, C3, C63, C74, C75, CM, SLOTS };
static Op script[] = {
    OP(move, X, C1), OP(move, I, C0), OP(to_real, MEAN, C0), OP(jump, 0, 0, 21),
    OP(mul, T, X, C75), OP(add, T, T, C74), OP(mod, X, T, CM), OP(mask, K, X, C63), OP(get, U, TABLE, K),
    OP(mask, T, X, C1), OP(equal, T, T, C0), OP(jump_unless, 0, T, 4),
    OP(shift, T, X, C3), OP(add, U, U, T), OP(jump, 0, 0, 2), OP(sub, U, U, I),
    OP(set, U, TABLE, K), OP(get, U, TABLE, K), OP(to_real, U, U), OP(mul, MEAN, MEAN, HALF),
    OP(add, MEAN, MEAN, U), OP(move, T, I), OP(increment, T), OP(move, I, T),
    OP(less, T, I, N), OP(jump_if, 0, T, -21), OP(halt, MEAN)};

static double evaluate(Value n, int length, long modulus) {
  Value table[64], s[SLOTS] = {[N] = n, [TABLE] = {.items = table, ARRAY, length}, [HALF] = real(0.5),
      [C0] = integer(0), integer(1), integer(3), integer(63), integer(74), integer(75), integer(modulus)};
  for (int i = 0; i < 64; i++)
    table[i] = integer(0);
  return run(s, script).r;
}
