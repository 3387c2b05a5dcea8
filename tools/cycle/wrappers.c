#include "cycle/wrappers.h"

#include "process.h"
#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// GNU ld has a default, on which `ld -r -b binary` relies. A later -m overrides it.
#if defined(__x86_64__)
#define DEFAULT_EMULATION " -m elf_x86_64"
#elif defined(__aarch64__)
#define DEFAULT_EMULATION " -m aarch64linux"
#else
#define DEFAULT_EMULATION ""
#endif

// `names` has spaces between them.
static void write_scripts(Job *job, const char *folder, const char *names, const char *command) {
  const char *script = formatted(job, "#!/bin/sh\nexec %s\n", command);
  for (char *rest = formatted(job, "%s", names); rest;) {
    const char *path = formatted(job, "%s/%s", folder, strsep(&rest, " "));
    file_write(job, path, script, strlen(script));
    if (chmod(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) != 0)
      job_fail(job, "%s: cannot make it executable: %s", path, strerror(errno));
  }
}

static const char *forwarding(Job *job, const char *program, const char *flags) {
  return formatted(job, "%s%s \"$@\"", shell_quoted(job, program), flags);
}

void wrappers_write(Job *job, const char *folder, const Toolchain *tools, const Compiler *compiler,
                    StringList user_flags) {
  const char *before = formatted(job, "%s " AS_COMPILER " %s", shell_quoted(job, tools->pgoco),
                                 shell_words(job, compiler_words(job, compiler)));
  const char *after = formatted(job, "--start-no-unused-arguments %s --end-no-unused-arguments",
                                shell_words(job, user_flags));
  write_scripts(job, folder, "cc gcc clang clang-" PGOCO_LLVM_MAJOR,
                formatted(job, "%s \"$@\" %s", before, after));
  write_scripts(job, folder, "c++ g++ clang++ clang++-" PGOCO_LLVM_MAJOR,
                formatted(job, "%s --driver-mode=g++ \"$@\" %s", before, after));
  write_scripts(job, folder, "ar gcc-ar llvm-ar", forwarding(job, tools->ar, ""));
  write_scripts(job, folder, "ranlib gcc-ranlib llvm-ranlib", forwarding(job, tools->ranlib, ""));
  write_scripts(job, folder, "nm gcc-nm llvm-nm", forwarding(job, tools->nm, ""));
  // Under -r, GNU ld would join the objects' bitcode into nonsense.
  write_scripts(job, folder, "ld ld.lld",
                forwarding(job, tools->lld, DEFAULT_EMULATION " --undefined-version"));
}

static void set_variable(Job *job, const char *name, const char *value) {
  if (setenv(name, value, true) != 0)
    job_fail(job, "out of memory");
}

// A bare name, which still means this compiler to a later build that was told of it. Flags that
// the user had in the variable stay.
static void name_compiler(Job *job, const char *variable, const char *name, const char *suffix) {
  const char *old = getenv(variable);
  const char *flags = old ? strstr(old, " -") : NULL;
  set_variable(job, variable, formatted(job, "%s%s%s", name, suffix, flags ? flags : ""));
}

void wrappers_enter(Job *job, const char *folder, const Toolchain *tools) {
  set_variable(job, "PATH", formatted(job, "%s:%s", folder, getenv("PATH")));
  name_compiler(job, "CC", "clang", tools->suffix);
  name_compiler(job, "CXX", "clang++", tools->suffix);
  set_variable(job, "CCACHE_DISABLE", "1"); // it would see the same command in every round
  unsetenv("LLVM_PROFILE_FILE");
}
