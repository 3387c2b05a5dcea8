// Function passes and the inliner skip what is optnone. Module passes neither change the signature
// of an external function nor delete it, and merge no two whose attributes differ.
#include "phases/ir/shields.h"

#include "plugin/ir/calls.h"
#include "plugin/ir/module.h"
#include "plugin/settings.h"

static const char UNIQUE_ATTRIBUTE[] = "pgoco-shield";

typedef struct Shield {
  LLVMValueRef function;
  LLVMLinkage linkage;
  bool was_noinline;
} Shield;

static void take_off(void *context) {
  const Shield *shield = context;
  LLVMSetLinkage(shield->function, shield->linkage);
  remove_attribute(shield->function, "optnone");
  if (!shield->was_noinline)
    remove_attribute(shield->function, "noinline");
  remove_string_attribute(shield->function, UNIQUE_ATTRIBUTE);
}

// A definition that may be replaced must stay so, or its callers would rely on this body.
static LLVMLinkage lasting_linkage(LLVMValueRef function) {
  switch (LLVMGetLinkage(function)) {
  case LLVMLinkOnceAnyLinkage:
    return LLVMWeakAnyLinkage;
  case LLVMLinkOnceODRLinkage:
    return LLVMWeakODRLinkage;
  default:
    return is_local(function) ? LLVMExternalLinkage : LLVMGetLinkage(function);
  }
}

static bool is_open_to_passes(LLVMValueRef function) {
  return has_code(function) && !has_attribute(function, "optnone");
}

static void put_on(Job *job, LLVMValueRef function) {
  Shield shield = {function, LLVMGetLinkage(function), has_attribute(function, "noinline")};
  job_defer(job, take_off, COPY(job, Shield, &shield, 1));
  LLVMSetLinkage(function, lasting_linkage(function));
  add_attribute(function, "optnone");
  add_attribute(function, "noinline");
  set_string_attribute(function, UNIQUE_ATTRIBUTE, value_name(job, function));
}

void shield_exempt_functions(Job *job, const Unit *unit) {
  FOR_FUNCTIONS (function, unit->module) {
    if (!is_open_to_passes(function))
      continue;
    Options options = function_options(job, function, unit->settings);
    if (exemption(job, function, &options))
      put_on(job, function);
  }
}

void shield_setjmp_callers(Job *job, LLVMModuleRef module) {
  FOR_FUNCTIONS (function, module)
    if (is_open_to_passes(function) && calls_setjmp(function)) {
      remark_left_out(STEP_SHRINK, function, "the function calls setjmp");
      put_on(job, function);
    }
}
