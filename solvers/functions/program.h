// A program, as far as function ordering needs to know it. Functions are numbered in their present
// order.
#ifndef PGOCO_SOLVERS_FUNCTIONS_PROGRAM_H
#define PGOCO_SOLVERS_FUNCTIONS_PROGRAM_H

#include "solvers/graph/graph.h"

enum { LINE_BYTES = 64, PAGE_BYTES = 4096, USUAL_ALIGNMENT = 16 };

// A run of a function's bytes that are executed about equally often.
typedef struct Span {
  uint32_t size;
  double count;
} Span;

typedef LIST(Span) SpanList;

// All but `size` may be zero, for "not known".
typedef struct Function {
  const char *name;
  uint32_t size;
  uint32_t alignment;
  uint64_t address;
  double entry_count;
  SpanList spans; // from the start, and no longer than the function
} Function;

typedef struct CallSite {
  uint32_t caller, callee;
  uint32_t offset; // NONE for the middle of the caller
  double count;
} CallSite;

typedef struct Program {
  LIST(Function) functions;
  LIST(CallSite) sites;
  uint64_t origin; // where the linker puts the first function of an order

  // Set by `program_finish`.
  Graph calls; // its counts say how often each function is entered
  uint32_t main;
} Program;

// Makes up what is not known, and builds the graph. Fails the job if there is no function.
void program_finish(Job *job, Program *program);

// A finished program of nameless functions.
Program program_of_graph(Job *job, PgocoGraph arrays);

static inline uint64_t aligned_up(uint64_t address, uint32_t alignment) {
  return (address + alignment - 1) & ~((uint64_t)alignment - 1);
}

// Where the linker puts each function, given `order`.
uint64_t *program_addresses(Job *job, const Program *program, const uint32_t *order);

// Where each function is now.
uint64_t *program_present_addresses(Job *job, const Program *program);

// In bytes, from a call to its callee: the mean over all the calls made.
double mean_call_distance(const Program *program, const uint64_t *addresses);

#endif
