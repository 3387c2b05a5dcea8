"""What most generated programs open with. It compiles as C, where errors unwind by longjmp, and as
C++, where they are thrown. A program prints `trace` at its end."""

PRELUDE = r"""
#include <setjmp.h>
#include <stdio.h>
typedef unsigned long long u64;
#define NOINLINE static __attribute__((noinline))
static u64 trace;
#ifdef __cplusplus
struct Guard { u64 &value; ~Guard() { trace = trace * 3 + value; } };
#define GUARD(x) Guard guard{x}; (void)guard
#define FAIL(x) throw (u64)(x)
#define PROTECT(call) try { call; } catch (u64 thrown) { trace += thrown; }
#else
static jmp_buf way_out;
#define GUARD(x) (void)0
#define FAIL(x) (trace += (x), longjmp(way_out, 1))
#define PROTECT(call) if (!setjmp(way_out)) { call; }
#endif

// This leaves rubbish in every scratch register.
NOINLINE u64 stir(u64 x) {
  char text[32];
  return trace = trace * 31 + x + (u64)snprintf(text, sizeof text, "%llu", x);
}
"""
