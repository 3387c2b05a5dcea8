// The part of the tool that needs libLLVM: reads a module, and turns its functions into graphs.
#include "ir_input.h"

#include "plugin/ir/function.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "support/text.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void release_context(void *context) {
  LLVMContextDispose(context);
}

static void release_message(void *message) {
  LLVMDisposeMessage(message);
}

static void ignore_warning(LLVMDiagnosticInfoRef warning, void *context) {
  (void)warning, (void)context;
}

// Null, with LLVM's message, unless the file is valid IR. The parser frees the buffer.
static LLVMModuleRef parse(LLVMContextRef context, const File *file, char **message) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(file->bytes, file->size, "line", true);
  LLVMModuleRef module = NULL;
  bool failed = LLVMParseIRInContext(context, buffer, &module, message) ||
                LLVMVerifyModule(module, LLVMReturnStatusAction, message);
  return failed ? NULL : module;
}

// LLVM crashes or aborts on some damaged files, so a child process tries first.
static bool survives_parsing(LLVMContextRef context, const File *file) {
  pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    parse(context, file, &(char *){NULL});
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  return child < 0 || waitpid(child, &status, 0) < 0 || status == 0;
}

static LLVMModuleRef read_module(Job *job, const File *file) {
  LLVMContextRef context = LLVMContextCreate();
  job_defer(job, release_context, context);
  LLVMContextSetDiagnosticHandler(context, ignore_warning, NULL);
  if (!survives_parsing(context, file))
    job_fail(job, "it is not valid LLVM IR: LLVM's reader gives up on it");
  char *message = NULL;
  LLVMModuleRef module = parse(context, file, &message);
  job_defer(job, release_message, message);
  if (!module)
    job_fail(job, "it is not valid LLVM IR: %.*s", (int)strcspn(message, "\n"), message);
  return module;
}

InstanceList pgoco_read_ir(Job *job, const File *file) {
  InstanceList instances = {0};
  FOR_FUNCTIONS (function, read_module(job, file)) {
    if (LLVMIsDeclaration(function))
      continue;
    const char *name = value_name(job, function);
    blame_function(job, file->path, name);
    IrFunction ir = ir_function_read(job, function);
    PUSH(job, instances,
         {name, file->path, ir_function_flow(job, &ir), .lacks_profile = entry_count(function) < 0,
          .fingerprint = flow_fingerprint(&ir.branches)});
  }
  job_set_subject(job, file->path);
  if (!instances.count)
    job_fail(job, "it defines no function");
  return instances;
}
