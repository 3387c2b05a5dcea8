#include "demangle.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): of the C++ library, whose header C cannot read
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

const char *demangled(Job *job, const char *symbol) {
  const char *suffix = strstr(symbol, ".llvm.");
  const char *name = suffix ? string_copy(job, symbol, suffix - symbol) : symbol;
  // Without the prefix it would read a function "f" as the type "float".
  char *plain = strncmp(name, "_Z", 2) == 0 ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
  if (!plain)
    return name;
  job_defer(job, free, plain);
  return plain;
}
