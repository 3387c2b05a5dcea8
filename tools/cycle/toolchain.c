#include "cycle/toolchain.h"

#include "capture.h"
#include "process.h"
#include "support/text.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VERSION_SUFFIX "-" PGOCO_LLVM_MAJOR

// Null if there is no such file.
static char *resolved(Job *job, const char *folder, const char *name) {
  return realpath(formatted(job, "%s/%s", folder, name), NEW(job, char, PATH_MAX));
}

// The tool's run path leads to its private folder, wherever the two were installed.
static const char *find_config(Job *job) {
  void *self = dlopen(NULL, RTLD_LAZY);
  Dl_serinfo size = {0};
  dlinfo(self, RTLD_DI_SERINFOSIZE, &size);
  Dl_serinfo *folders = job_allocate(job, 1, sizeof size + size.dls_size);
  *folders = size;
  dlinfo(self, RTLD_DI_SERINFO, folders);
  const Dl_serpath *paths = folders->dls_serpath;
  for (uint32_t i = 0; i < folders->dls_cnt; i++) {
    const char *config = resolved(job, paths[i].dls_name, "pgoco.cfg");
    if (config)
      return config;
  }
  job_fail(job, "this pgoco has no plugin: pgoco.cfg is neither beside it nor in its lib/pgoco; "
                "install it again, whole");
}

// ccache, too, goes by the names of compilers.
static bool is_right_clang(Job *job, const char *path) {
  if (!strstr(strrchr(path, '/'), "clang"))
    return false;
  Capture answer = capture_in_memory(job);
  const char *command = formatted(job, "%s -dumpversion", shell_quoted(job, path));
  process_finish(job, process_start(job, (Launch){command, answer.descriptor, answer.descriptor}));
  File version = file_read(job, answer.path);
  return file_starts_with(&version, PGOCO_LLVM_MAJOR ".");
}

// Without its links, which leads to the folder that has the other programs.
static char *find_clang(Job *job, const char *suffix) {
  const char *folders = getenv("PATH");
  for (char *rest = formatted(job, "%s", folders ? folders : ""); rest;) {
    char *path = resolved(job, strsep(&rest, ":"), formatted(job, "clang%s", suffix));
    if (path && is_right_clang(job, path))
      return path;
  }
  return NULL;
}

// Links stay, since several of these are one program that goes by its name.
static const char *find_beside(Job *job, const char *clang, const char *name, const char *package) {
  const char *folder = dirname(formatted(job, "%s", clang));
  const char *paths[] = {formatted(job, "%s/%s" VERSION_SUFFIX, folder, name),
                         formatted(job, "%s/%s", folder, name)};
  for (uint32_t i = 0; i < COUNT_OF(paths); i++)
    if (access(paths[i], X_OK) == 0)
      return paths[i];
  job_fail(job, "%s is not beside %s; install %s", name, clang, package);
}

Toolchain toolchain_find(Job *job) {
  static const char LLD[] = "lld" VERSION_SUFFIX " (conda-forge: lld)";
  static const char LLVM[] = "llvm" VERSION_SUFFIX " (conda-forge: llvm-tools)";
  Toolchain tools = {resolved(job, "/proc/self", "exe"), find_config(job),
                     find_clang(job, VERSION_SUFFIX), .suffix = VERSION_SUFFIX};
  if (!tools.pgoco)
    job_fail(job, "cannot tell where pgoco is; mount /proc");
  if (!tools.clang) {
    tools.suffix = "";
    tools.clang = find_clang(job, "");
  }
  if (!tools.clang)
    job_fail(job, "there is no clang " PGOCO_LLVM_MAJOR " on the PATH; install clang" VERSION_SUFFIX
                  " (conda-forge: clang=" PGOCO_LLVM_MAJOR ")");
  tools.lld = find_beside(job, tools.clang, "ld.lld", LLD);
  tools.profdata = find_beside(job, tools.clang, "llvm-profdata", LLVM);
  tools.ar = find_beside(job, tools.clang, "llvm-ar", LLVM);
  tools.ranlib = find_beside(job, tools.clang, "llvm-ranlib", LLVM);
  tools.nm = find_beside(job, tools.clang, "llvm-nm", LLVM);
  return tools;
}
