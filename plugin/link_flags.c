#include "plugin/link_flags.h"

#include "support/file.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NESTING = 8 };

// A later link, or a script, may put the section anywhere. A word that only looks like one of these
// errs on the safe side.
static const char *const DOUBTS_RELRO[] = {"*norelro", "-r",        "-i", "-*relocatable", "-T*",
                                           "-script*", "--script*", "-N", "-*omagic"};

static void read_word(Job *job, const char *word, LinkFlags *flags, uint32_t depth);

// Words end in zero bytes in /proc, and in white space or quotes in a response file.
static void read_words(Job *job, const char *path, LinkFlags *flags, uint32_t depth) {
  if (depth == MAX_NESTING || access(path, R_OK) != 0) {
    flags->has_relro = false;
    return;
  }
  File file = file_read(job, path);
  for (char *word = file.bytes; word < file.bytes + file.size; word += strlen(word) + 1) {
    if (depth > 0)
      word[strcspn(word, " \t\r\n\"'")] = '\0';
    read_word(job, word, flags, depth);
  }
}

static void read_word(Job *job, const char *word, LinkFlags *flags, uint32_t depth) {
  if (*word == '@')
    read_words(job, word + 1, flags, depth + 1);
  if (*word != '-' && *word != 'n') // most words are objects
    return;
  flags->has_cache |= strstr(word, "-thinlto-cache-dir") != NULL;
  flags->has_ordering_file |= strstr(word, "-symbol-ordering-file") != NULL;
  for (uint32_t i = 0; i < COUNT_OF(DOUBTS_RELRO); i++)
    flags->has_relro &= fnmatch(DOUBTS_RELRO[i], word, 0) != 0;
}

static bool is_in_lld(void) {
  char program[PATH_MAX] = "";
  return readlink("/proc/self/exe", program, sizeof program - 1) > 0 &&
         strstr(basename(program), "lld");
}

LinkFlags link_flags(Job *job) {
  LinkFlags flags = {.has_relro = is_in_lld()};
  JobMark mark = job_mark(job);
  if (flags.has_relro)
    read_words(job, "/proc/self/cmdline", &flags, 0);
  job_release(job, mark);
  return flags;
}
