// Another version of LLVM has other C++ classes. The build makes every reference to them weak, or
// the dynamic loader would give up before this check, with the name of some missing symbol.
#include "plugin/host.h"

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <string.h>

#pragma weak LLVMContextCreate
#pragma weak LLVMGetVersion

bool check_host(void) {
  char host[200] = "a program that does not share its LLVM with plugins";
  Dl_info library;
  if (LLVMGetVersion) {
    unsigned major = 0, minor = 0, patch = 0;
    LLVMGetVersion(&major, &minor, &patch);
    if (major == LLVM_VERSION_MAJOR && minor == LLVM_VERSION_MINOR)
      return true;
    snprintf(host, sizeof host, "LLVM %u.%u.%u", major, minor, patch);
  } else if (dladdr((void *)LLVMContextCreate, &library)) {
    // Before 16, only the name of the library tells the version.
    snprintf(host, sizeof host, "an LLVM older than 16 (%s)", basename(library.dli_fname));
  }
  fprintf(stderr, "pgoco: built for LLVM %s, but loaded into %s; use clang-%d and lld-%d\n",
          LLVM_VERSION_STRING, host, LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
  return false;
}
