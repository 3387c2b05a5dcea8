#include "cycle/workspace.h"

#include "capture.h"
#include "support/map.h"
#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void refuse(Job *job, const char *folder, const char *cause) {
  job_fail(job, "cannot work in %s: %s; name another folder with --work-dir", folder, cause);
}

// With its parents. Returns its absolute path.
static const char *make_folder(Job *job, const char *path) {
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
    mkdir(string_copy(job, path, slash - path), ACCESSPERMS);
  char *absolute = NEW(job, char, PATH_MAX);
  if ((mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST) || !realpath(path, absolute))
    refuse(job, path, strerror(errno));
  return absolute;
}

static const char *default_folder(Job *job) {
  const char *cache = getenv("XDG_CACHE_HOME");
  const char *home = getenv("HOME");
  if (!cache || *cache != '/')
    cache = formatted(job, "%s/.cache", home && *home ? home : "~");
  if (*cache != '/')
    refuse(job, cache, "HOME is not set");
  const char *project = absolute_path(job, "");
  return formatted(job, "%s/pgoco/%016" PRIx64, cache, hash_bytes(project, strlen(project)));
}

// A folder of its own even within the chosen one, so that no file of the user's is replaced.
Workspace workspace_open(Job *job, const char *chosen) {
  Workspace workspace = {
      make_folder(job, *chosen ? formatted(job, "%s/pgoco-work", chosen) : default_folder(job))};
  if (strpbrk(workspace.folder, ":%"))
    refuse(job, workspace.folder, "':' would split the PATH, and '%' is a pattern to LLVM");
  Capture lock = capture_in_file(job, workspace_file(job, &workspace, "lock"));
  if (flock(lock.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    job_fail(job, "another pgoco build is working in %s; wait for it to end", workspace.folder);
  workspace.wrappers = make_folder(job, workspace_file(job, &workspace, "bin"));
  workspace.counts = make_folder(job, workspace_file(job, &workspace, "counts"));
  workspace.journal = workspace_file(job, &workspace, "journal");
  workspace.profile = workspace_file(job, &workspace, "profile");
  return workspace;
}

const char *workspace_file(Job *job, const Workspace *workspace, const char *name) {
  return formatted(job, "%s/%s", workspace->folder, name);
}

static void close_folder(void *folder) {
  closedir(folder);
}

static StringList count_files(Job *job, const Workspace *workspace) {
  DIR *folder = opendir(workspace->counts);
  if (!folder)
    refuse(job, workspace->counts, strerror(errno));
  job_defer(job, close_folder, folder);
  StringList paths = {0};
  for (const struct dirent *entry = NULL; (entry = readdir(folder));)
    if (entry->d_name[0] != '.')
      PUSH(job, paths, formatted(job, "%s/%s", workspace->counts, entry->d_name));
  return paths;
}

bool workspace_has_counts(Job *job, const Workspace *workspace) {
  return count_files(job, workspace).count > 0;
}

void workspace_drop_counts(Job *job, const Workspace *workspace) {
  StringList paths = count_files(job, workspace);
  FOR_EACH (path, paths)
    if (unlink(*path) != 0)
      refuse(job, workspace->counts, strerror(errno));
}
