// Ten handlers that a loop calls, or that call each other under -DCHAIN. Their state is in memory.
// NOLINTBEGIN(misc-use-internal-linkage): other files of the tests use these
#include <stdio.h>

typedef struct Machine Machine;
typedef int Handler(Machine *);
struct Machine {
  Handler **pc;
  unsigned long x;
};

#ifndef ATTRIBUTE
#define ATTRIBUTE
#endif
#ifndef AFTER_STEP
#define AFTER_STEP
#endif
#ifdef CHAIN
#define NEXT __attribute__((musttail)) return (*vm->pc)(vm)
#else
#define NEXT return 0
#endif
#define OP(linkage, n)                                                                             \
  ATTRIBUTE linkage int op##n(Machine *vm) {                                                       \
    vm->x = vm->x * (2 * (n) + 9) ^ vm->x >> ((n) + 1);                                            \
    vm->pc++;                                                                                      \
    AFTER_STEP;                                                                                    \
    NEXT;                                                                                          \
  }
#define FIVE(linkage, a, b, c, d, e)                                                               \
  OP(linkage, a) OP(linkage, b) OP(linkage, c) OP(linkage, d) OP(linkage, e)

char *volatile scribble = (char[1]){0};
FIVE(extern, 0, 1, 2, 3, 4)
FIVE(static, 5, 6, 7, 8, 9)

static int halt(Machine *vm) {
  return vm != NULL;
}

__attribute__((noinline)) unsigned long run(Machine *vm) {
  while (!(*vm->pc)(vm)) {
  }
  return vm->x;
}

// A library may bring a handler of its own, and its idea of where op0 is.
__attribute__((weak)) int foreign(Machine *vm);
__attribute__((weak)) Handler *address_of_op0(void);

enum { LENGTH = 1000 };
static Handler *script[LENGTH + 1];

int main(int count, char **arguments) {
  (void)arguments;
  static Handler *const HANDLERS[] = {op0, op1, op2, op3, op4, op5, op6, op7, op8, op9};
  for (int i = 0; i < LENGTH; i++)
    script[i] = count > 1 && foreign && i % 3 == 0 ? foreign : HANDLERS[i * 7 % 10];
  script[LENGTH] = halt;
  Machine vm = {script, 1};
  for (int i = 0; i < 50; i++) {
    vm.pc = script;
    run(&vm);
  }
  vm.pc = script;
  script[5] = halt;
  (void)script[1](&vm);
  printf("%lu %d %d\n", vm.x, script[10] == op0, address_of_op0 && address_of_op0() == script[10]);
}
// NOLINTEND(misc-use-internal-linkage)
