#include "capture.h"

#include "output.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LINES_SHOWN = 40, BYTES_SHOWN = 1 << 16 };

static void close_capture(void *capture) {
  close(((Capture *)capture)->descriptor);
}

static Capture owned(Job *job, Capture capture) {
  job_defer(job, close_capture, COPY(job, Capture, &capture, 1));
  return capture;
}

Capture capture_in_file(Job *job, const char *path) {
  int descriptor = open(path, O_RDWR | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor < 0)
    job_fail(job, "%s: cannot write it: %s", path, strerror(errno));
  return owned(job, (Capture){descriptor, path});
}

Capture capture_in_memory(Job *job) {
  int descriptor = memfd_create("output", MFD_CLOEXEC);
  if (descriptor < 0)
    job_fail(job, "cannot capture a command's output: %s", strerror(errno));
  fcntl(descriptor, F_SETFL, O_APPEND); // or processes that share it could overwrite each other
  return owned(job, (Capture){descriptor, formatted(job, "/proc/self/fd/%d", descriptor)});
}

void capture_show_end(Job *job, Capture capture) {
  char *bytes = NEW(job, char, BYTES_SHOWN + 1);
  off_t size = lseek(capture.descriptor, 0, SEEK_END);
  ssize_t length = pread(capture.descriptor, bytes, BYTES_SHOWN, MAX(0, size - BYTES_SHOWN));
  if (length <= 0)
    return;
  char *end = bytes + length - (bytes[length - 1] == '\n');
  *end = '\0';
  char *start = end;
  for (uint32_t lines = 0; start > bytes && (start[-1] != '\n' || ++lines < LINES_SHOWN);)
    if (!*--start)
      *start = '?';
  print_to(job, stderr, formatted(job, "%s\n", start));
}
