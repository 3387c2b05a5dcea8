// What the five interpreters share: their values, their errors and the check of their script.
#ifndef BENCH_LANGUAGE_H
#define BENCH_LANGUAGE_H

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

enum { NIL, INT, REAL, ARRAY };
typedef struct Value {
  union {
    long i;
    double r;
    struct Value *items;
  };
  int tag, length;
} Value;
static inline Value integer(long i) {
  return (Value){.i = i, .tag = INT};
}
static inline Value real(double r) {
  return (Value){.r = r, .tag = REAL};
}

static jmp_buf on_error;
static const char *volatile error;
NOINLINE _Noreturn void fail(const char *why) {
  error = why, longjmp(on_error, 1);
}
#define FAILS(call, why) (setjmp(on_error) ? !strcmp(error, why) : ((call), 0))

// Mixed types, overflow and errors.
NOINLINE Value slow_arithmetic(int sign, const Value *a, const Value *b) {
  if ((a->tag != INT && a->tag != REAL) || (b->tag != INT && b->tag != REAL))
    fail("not a number");
  double x = a->tag == INT ? a->i : a->r, y = b->tag == INT ? b->i : b->r;
  if (sign == '%' && y == 0)
    fail("division by zero");
  return sign == '<'   ? integer(x < y)
         : sign == '=' ? integer(x == y)
                       : real(sign == '+'   ? x + y
                              : sign == '-' ? x - y
                              : sign == '*' ? x * y
                                            : fmod(x, y));
}

// What the script computes.
static double expected(long n) {
  long table[64] = {0}, x = 1;
  double mean = 0;
  for (long i = 0; i < n; i++) {
    x = (x * 75 + 74) % 65537;
    long k = x & 63;
    table[k] += (x & 1) == 0 ? x >> 3 : 0 - i;
    mean = mean * 0.5 + (double)table[k];
  }
  return mean;
}

// Runs the script for n steps, on a table of that length.
static double evaluate(Value n, int length, long modulus);

// The body of main. With the argument "all" it also takes every cold path.
static inline __attribute__((always_inline)) int check(int rounds, int argc, char **argv) {
  double want = expected(2000);
  for (int round = 0; round < rounds; round++)
    if (evaluate(integer(2000), 64, 65537) != want)
      return 1;
  if (argc > 1 && !strcmp(argv[1], "all"))
    return !(evaluate(real(99.5), 64, 65537) == expected(100) &&
             FAILS(evaluate((Value){0}, 64, 65537), "not a number") &&
             FAILS(evaluate(integer(99), 8, 65537), "bad index") &&
             FAILS(evaluate(integer(99), 64, 0), "division by zero"));
  return 0;
}

#endif
