// Stands in for a build's compiler: adds the flags of a round, and becomes clang.
#ifndef PGOCO_TOOLS_CYCLE_COMPILER_H
#define PGOCO_TOOLS_CYCLE_COMPILER_H

#include "support/text.h"

#define AS_COMPILER "--as-compiler"

typedef struct Compiler {
  const char *clang;
  const char *journal; // empty for none
  const char *runtime; // an object for programs that count; empty for none
  StringList flags;
} Compiler;

// The words after AS_COMPILER that describe the compiler. The build's arguments follow them.
StringList compiler_words(Job *job, const Compiler *compiler);

_Noreturn void act_as_compiler(Job *job, char **words, uint32_t count);

#endif
