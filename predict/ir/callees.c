#include "predict/ir/callees.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"

#include <string.h>

enum { NAME_BYTES_READ = 64 };

// Words that programmers put in the names of functions.
static const char *const FAILING[] = {"err",    "fail",  "fatal", "panic", "warn",    "abort",
                                      "assert", "throw", "debug", "trace", "invalid", NULL};
static const char *const GROWING[] = {"realloc", "grow",   "resize", "reserve", "expand", "extend",
                                      "enlarge", "rehash", "flush",  "fill",    "init",   NULL};
static const char *const ALLOCATING[] = {"malloc", "calloc", "_alloc", "new", "_znw", "_zna", NULL};
static const char *const FREEING[] = {"free", "delete", "destroy", "release", "_zdl", "_zda", NULL};
static const char *const PRINTING[] = {"print", "puts", "putc", "write", "ostream", NULL};
static const char *const COMPARING[] = {"cmp", "compare", NULL};

static bool has_word(const char *name, const char *const *words) {
  while (*words && !strstr(name, *words))
    words++;
  return *words != NULL;
}

// A profile also marks functions cold, and training must not see the answer in the features.
static bool is_declared_rare(LLVMValueRef function) {
  return has_attribute(function, "noreturn") ||
         (has_attribute(function, "cold") && entry_count(function) < 0);
}

// The end of a long C++ name spells the types of its arguments, which would mislead.
static Callee describe(LLVMValueRef function) {
  size_t length = 0;
  const char *spelt = LLVMGetValueName2(function, &length);
  char name[NAME_BYTES_READ + 1] = {0};
  for (size_t i = 0; i < MIN(length, NAME_BYTES_READ); i++)
    name[i] = (char)(spelt[i] >= 'A' && spelt[i] <= 'Z' ? spelt[i] - 'A' + 'a' : spelt[i]);
  bool allocates = has_word(name, ALLOCATING);
  return (Callee){.call = {.external_calls = (float)LLVMIsDeclaration(function),
                           .failing_calls = is_declared_rare(function) || has_word(name, FAILING),
                           .growing_calls = has_word(name, GROWING),
                           .heap_calls = allocates || has_word(name, FREEING),
                           .output_calls = has_word(name, PRINTING)},
                  .allocates = allocates,
                  .compares = has_word(name, COMPARING)};
}

Callees survey_callees(Job *job, LLVMModuleRef module) {
  Callees callees = {0};
  FOR_FUNCTIONS (function, module)
    if (LLVMGetFirstUse(function) && !LLVMGetIntrinsicID(function)) {
      map_intern(job, &callees.index, (uintptr_t)function, callees.all.count);
      PUSH(job, callees.all, describe(function));
    }
  return callees;
}

const Callee *callee_of(const Callees *callees, LLVMValueRef call) {
  uint32_t index = map_get(&callees->index, (uintptr_t)LLVMGetCalledValue(call));
  return index == NONE ? NULL : &callees->all.items[index];
}
