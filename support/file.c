#include "support/file.h"

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_CHUNK = 1 << 16, MAX_PIPE_BYTES = 1 << 30 };

static _Noreturn void refuse(Job *job, const char *path, const char *action, int cause) {
  job_set_subject(job, path);
  job_fail(job, "cannot %s it: %s", action, strerror(cause));
}

static void close_stream(void *stream) {
  fclose(stream);
}

File file_read(Job *job, const char *path) {
  FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
  if (!stream)
    refuse(job, path, "read", errno);
  if (stream != stdin)
    job_defer(job, close_stream, stream);
  struct stat status;
  if (fstat(fileno(stream), &status) != 0)
    refuse(job, path, "read", errno);

  size_t room = (size_t)status.st_size + PIPE_CHUNK;
  File file = {path, NEW(job, char, room + 1)};
  while ((file.size += fread(file.bytes + file.size, 1, room - file.size, stream)) == room) {
    if (room >= MAX_PIPE_BYTES)
      refuse(job, path, "read", EFBIG);
    room *= 2;
    file.bytes = memcpy(NEW(job, char, room + 1), file.bytes, file.size);
  }
  if (ferror(stream))
    refuse(job, path, "read", errno);
  return file;
}

bool file_starts_with(const File *file, const char *magic) {
  return strncmp(file->bytes, magic, strlen(magic)) == 0;
}

char *file_text(Job *job, const File *file) {
  if (memchr(file->bytes, '\0', file->size)) {
    bool is_utf16 = file_starts_with(file, "\xff\xfe") || file_starts_with(file, "\xfe\xff");
    job_set_subject(job, file->path);
    job_fail(job, is_utf16 ? "it is UTF-16; save it as UTF-8" : "it is binary data, not text");
  }
  return file->bytes + (file_starts_with(file, "\xef\xbb\xbf") ? 3 : 0);
}

// Closes the descriptor. Returns 0 or the cause of the failure.
static int write_all(int descriptor, const char *bytes, size_t size) {
  int cause = 0;
  while (size && !cause) {
    ssize_t written = write(descriptor, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno != EINTR) {
      cause = errno;
    }
  }
  return close(descriptor) == 0 || cause ? cause : errno;
}

// Unlike mkstemp, this honours the umask, which no thread of a library may read by setting it.
static int create_beside(Job *job, const char *path, mode_t mode, char **name) {
  for (uint32_t attempt = 0;; attempt++) {
    *name = formatted(job, "%s.%d-%u.tmp", path, gettid(), attempt);
    int descriptor = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 || errno != EEXIST)
      return descriptor;
  }
}

// Copies the old file's owner and mode. Changing an owner takes privilege, and some file systems
// have no modes, so nothing here is an error. A file that cannot have the old group does not get
// that group's rights.
static void inherit_access(int descriptor, const struct stat *old) {
  bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                   fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
  fchmod(descriptor, old->st_mode & (has_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
}

// `old` is null if there is no file yet.
static int replace(Job *job, const char *path, const struct stat *old, const void *bytes,
                   size_t size) {
  char resolved[PATH_MAX];
  const char *target = realpath(path, resolved) ? resolved : path;
  if (access(target, W_OK) != 0 && errno != ENOENT)
    return errno;
  char *temporary = NULL;
  int descriptor = create_beside(job, target, old ? S_IRUSR | S_IWUSR : DEFFILEMODE, &temporary);
  if (descriptor < 0)
    return errno;
  if (old)
    inherit_access(descriptor, old);
  int cause = write_all(descriptor, bytes, size);
  if (!cause && rename(temporary, target) != 0)
    cause = errno;
  if (cause)
    unlink(temporary);
  return cause;
}

static int write_in_place(const char *path, const void *bytes, size_t size) {
  int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  return descriptor < 0 ? errno : write_all(descriptor, bytes, size);
}

void file_write(Job *job, const char *path, const void *bytes, size_t size) {
  struct stat status;
  const struct stat *old = stat(path, &status) == 0 ? &status : NULL;
  bool is_device_or_pipe = old && !S_ISREG(old->st_mode);
  int cause =
      is_device_or_pipe ? write_in_place(path, bytes, size) : replace(job, path, old, bytes, size);
  if (cause)
    refuse(job, path, "write", cause);
}

void file_require_writable(Job *job, const char *path) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && S_ISDIR(status.st_mode))
    refuse(job, path, "write", EISDIR);
  if (access(exists ? path : dirname(formatted(job, "%s", path)), W_OK) != 0)
    refuse(job, path, "write", errno);
}

void file_copy(Job *job, const char *from, const char *to) {
  JobMark scratch = job_mark(job);
  File file = file_read(job, from);
  file_write(job, to, file.bytes, file.size);
  job_release(job, scratch);
}

const char *absolute_path(Job *job, const char *path) {
  char folder[PATH_MAX];
  if (*path == '/')
    return path;
  if (!getcwd(folder, sizeof folder))
    job_fail(job, "cannot tell the current folder: %s", strerror(errno));
  return formatted(job, "%s/%s", folder, path);
}
