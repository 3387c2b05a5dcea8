// One set of handlers behind three switches, of which only the two in loops are dispatches.
// NOLINTBEGIN(misc-use-internal-linkage): the tests look for these functions in optimised code
#include <stdio.h>

#define OP(n)                                                                                      \
  case n:                                                                                          \
    x = x * (2 * (n) + 9) ^ x >> (n);                                                              \
    break;
#define OPS OP(1) OP(2) OP(3) OP(4) OP(5) OP(6) OP(7) OP(8) OP(9) OP(10)
#define EXECUTE(opcode)                                                                            \
  switch (opcode) {                                                                                \
  case 0:                                                                                          \
    return x;                                                                                      \
  default:                                                                                         \
    x += pc[-1];                                                                                   \
    break;                                                                                         \
    OPS                                                                                            \
  }

enum { LENGTH = 4096 };
static unsigned char bytes[LENGTH + 1];
static unsigned words[LENGTH + 1];

__attribute__((noinline)) unsigned long run_bytes(const unsigned char *pc, unsigned long x) {
  for (;;)
    EXECUTE(*pc++)
}

__attribute__((noinline)) unsigned long run_words(const unsigned *pc, unsigned long x) {
  for (;;)
    EXECUTE(*pc++)
}

__attribute__((noinline)) unsigned long run_one(const unsigned char *pc, unsigned long x) {
  EXECUTE(*pc++)
  return x;
}

// With an argument, most opcodes are ones that no case names.
int main(int count, char **arguments) {
  (void)arguments;
  for (int i = 0; i < LENGTH; i++)
    words[i] = bytes[i] = 1 + i * 7 % (count > 1 ? 255 : 10);
  unsigned long x = 1;
  for (int round = 0; round < 100; round++) {
    x = run_words(words, run_bytes(bytes, x));
    for (int i = 0; i < LENGTH; i++)
      x = run_one(&bytes[i], x);
  }
  printf("%lu\n", x);
}
// NOLINTEND(misc-use-internal-linkage)
