// Writes the user's wishes into each function, where the code generator finds them. Under LTO that
// runs in the linker, which never saw the compiler's options.
#include "plugin/ir/module.h"
#include "plugin/settings.h"
#include "plugin/steps/steps.h"

#include <string.h>

static const char EXEMPTING_ANNOTATION[] = "pgoco-skip";

uint32_t store_settings(Job *job, Unit *unit) {
  (void)job;
  uint32_t stored = 0;
  FOR_FUNCTIONS (function, unit->module)
    if (*unit->settings && !LLVMIsDeclaration(function)) {
      store_function_settings(function, unit->settings);
      stored++;
    }
  return stored;
}

static bool is_exempting(LLVMValueRef annotation) {
  LLVMValueRef text = LLVMIsAGlobalVariable(annotation) ? LLVMGetInitializer(annotation) : NULL;
  if (!text || !LLVMIsAConstantDataArray(text) || !LLVMIsConstantString(text))
    return false;
  size_t length = 0;
  const char *bytes = LLVMGetAsString(text, &length);
  return length == sizeof EXEMPTING_ANNOTATION && memcmp(bytes, EXEMPTING_ANNOTATION, length) == 0;
}

uint32_t mark_exempt_functions(Job *job, Unit *unit) {
  (void)job;
  LLVMValueRef global = LLVMGetNamedGlobal(unit->module, "llvm.global.annotations");
  LLVMValueRef entries = global ? LLVMGetInitializer(global) : NULL;
  uint32_t marked = 0;
  for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
    LLVMValueRef entry = LLVMGetOperand(entries, (unsigned)i);
    if (LLVMGetNumOperands(entry) >= 2 && LLVMIsAFunction(LLVMGetOperand(entry, 0)) &&
        is_exempting(LLVMGetOperand(entry, 1))) {
      mark_exempt(LLVMGetOperand(entry, 0));
      marked++;
    }
  }
  return marked;
}
