// Linked into each program and library that `pgoco build` instruments.
//
// LLVM's runtime writes the counts in `exit` alone, and a forked child writes its parent's a second
// time. With this, a child starts from zero, and counts are also written in `_exit` and on a
// SIGTERM that the program does not handle.
//
// Each library has counters and a copy of this file of its own, and may export nothing. So the
// copies find each other by an ELF note.
// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): names that others chose
#define _GNU_SOURCE
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#pragma GCC visibility push(hidden)
int __llvm_profile_write_file(void);
void __llvm_profile_reset_counters(void);
#pragma GCC visibility pop

_Noreturn void __real__exit(int status);

// A signal may have come while the program held a lock that writing needs.
enum { SECONDS_TO_WRITE = 8 };

// The process whose counts these are. A child of `vfork` only borrows them.
static pid_t owner;

__attribute__((used)) static void write_own_counts(void) {
  if (owner != getpid())
    return;
  __llvm_profile_write_file();
  __llvm_profile_reset_counters();
}

typedef struct Note {
  ElfW(Nhdr) header;
  char name[8];
  int32_t writer; // the distance from here to `write_own_counts`
} Note;

__asm__(".pushsection .note.pgoco,\"a\",%note\n"
        ".balign 4\n"
        ".long 8, 4, 1\n"
        ".asciz \"counter\"\n"
        ".long write_own_counts - .\n"
        ".popsection");

static size_t padded(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static void write_noted_counts(const char *at, const char *end, size_t alignment) {
  while (at + sizeof(Note) <= end) {
    const Note *note = (const Note *)at;
    if (note->header.n_namesz == sizeof note->name && strcmp(note->name, "counter") == 0)
      ((void (*)(void))((const char *)&note->writer + note->writer))();
    at += padded(sizeof note->header + note->header.n_namesz, alignment) +
          padded(note->header.n_descsz, alignment);
  }
}

static int write_counts_of(struct dl_phdr_info *module, size_t size, void *unused) {
  (void)size, (void)unused;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    const char *start = (const char *)(module->dlpi_addr + segment->p_vaddr);
    if (segment->p_type == PT_NOTE)
      write_noted_counts(start, start + segment->p_memsz, segment->p_align == 8 ? 8 : 4);
  }
  return 0;
}

static void write_all_counts(void) {
  dl_iterate_phdr(write_counts_of, NULL);
}

// These are weak, since the program may wrap the same functions.
#define WRAPPER __attribute__((weak, visibility("hidden")))

WRAPPER _Noreturn void __wrap__exit(int status) {
  write_all_counts();
  __real__exit(status);
}

WRAPPER _Noreturn void __wrap__Exit(int status) {
  __wrap__exit(status);
}

// A program's own handler may pass the signal on to this one, and then expects to go on.
static void terminate(int number) {
  struct sigaction present;
  if (sigaction(number, NULL, &present) != 0 || present.sa_handler != terminate)
    return;
  signal(SIGALRM, SIG_DFL);
  alarm(SECONDS_TO_WRITE);
  write_all_counts(); // NOLINT(bugprone-signal-handler): see SECONDS_TO_WRITE
  signal(number, SIG_DFL);
  raise(number);
}

static void replace_handler(sighandler_t old, sighandler_t replacement) {
  struct sigaction present;
  if (sigaction(SIGTERM, NULL, &present) == 0 && present.sa_handler == old)
    signal(SIGTERM, replacement);
}

static void start_child(void) {
  owner = getpid();
  __llvm_profile_reset_counters();
}

__attribute__((constructor)) static void start(void) {
  owner = getpid();
  pthread_atfork(NULL, NULL, start_child);
  replace_handler(SIG_DFL, terminate);
}

// From here on LLVM's runtime does the writing, and a library's code is about to go.
__attribute__((destructor)) static void finish(void) {
  owner = 0;
  replace_handler(terminate, SIG_DFL);
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)
