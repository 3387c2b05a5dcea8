// Checks a program's unwind tables against what it really does. check-unwinding preloads this.
//
// The trap flag raises SIGTRAP after each instruction. Every call pushes on a shadow stack what its
// callee must give back. From each instruction the unwinder must then find just those frames, with
// just those registers.
//
// The system's libraries run at full speed: while they do, the program's own code is not
// executable, so that SIGSEGV tells when control comes back by a return, a callback, a throw or a
// longjmp.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

enum { TRAP_FLAG = 0x100, PAGE_BYTES = 4096, MAX_SEGMENTS = 64, MAX_DEPTH = 1 << 16 };
enum { CHECKS_PER_ADDRESS = 2, SAVED_COUNT = 6, EXIT_WRONG = 99, EXIT_UNABLE = 98 };

static const struct {
  const char *name;
  int in_context, in_dwarf;
} SAVED[SAVED_COUNT] = {{"rbx", REG_RBX, 3},  {"rbp", REG_RBP, 6},  {"r12", REG_R12, 12},
                        {"r13", REG_R13, 13}, {"r14", REG_R14, 14}, {"r15", REG_R15, 15}};

// Executable pages of the program, or of a library that is not the system's.
typedef struct Segment {
  const char *file;
  uintptr_t base, start, end;
  uint8_t *checks; // for each byte
} Segment;

// A caller, as it will be when its callee returns.
typedef struct Frame {
  uintptr_t pc, sp, saved[SAVED_COUNT];
} Frame;

typedef int Main(int, char **, char **);
typedef int Start(Main *, int, char **, void *, void *, void *, void *);
typedef int SetAction(int, const struct sigaction *, struct sigaction *);

static Segment segments[MAX_SEGMENTS];
static Frame shadow[MAX_DEPTH];
static unsigned segment_count, depth;
static unsigned long steps, max_steps, addresses;
static uintptr_t pc;
static bool is_watching, is_unwinding;
static struct sigaction programs_action; // for SIGSEGV
static Main *programs_main;

static _Noreturn void give_up(const char *why) {
  dprintf(STDERR_FILENO, "check-unwinding: %s\n", why);
  _exit(EXIT_UNABLE);
}

static Segment *segment_of(uintptr_t address) {
  for (Segment *segment = segments; segment < segments + segment_count; segment++)
    if (segment->start <= address && address < segment->end)
      return segment;
  return NULL;
}

// A compiler from conda-forge brings its own runtime.
static bool is_system_library(const char *file) {
  return strstr(file, "/lib") == file || strstr(file, "/usr/lib") == file ||
         strstr(file, "linux-vdso") == file || strstr(file, "/libgcc_s.so") ||
         strstr(file, "/libstdc++.so");
}

static int add_segments(struct dl_phdr_info *object, size_t size, void *oracle) {
  const char *file = object->dlpi_name;
  if (object->dlpi_addr == (uintptr_t)oracle || is_system_library(file))
    return 0;
  for (unsigned i = 0; i < object->dlpi_phnum; i++) {
    const Elf64_Phdr *header = &object->dlpi_phdr[i];
    if (header->p_type != PT_LOAD || !(header->p_flags & PF_X))
      continue;
    uintptr_t start = object->dlpi_addr + header->p_vaddr;
    uint8_t *checks = calloc(header->p_memsz, 1);
    if (!checks || segment_count == MAX_SEGMENTS)
      give_up("the program has too much code");
    segments[segment_count++] = (Segment){*file ? file : program_invocation_name, object->dlpi_addr,
                                          start, start + header->p_memsz, checks};
  }
  return 0;
}

static void set_executable(bool executable) {
  for (const Segment *segment = segments; segment < segments + segment_count; segment++) {
    uintptr_t page = segment->start - segment->start % PAGE_BYTES;
    if (mprotect((void *)page, segment->end - page, PROT_READ | (executable ? PROT_EXEC : 0)))
      give_up("the program's code cannot be protected");
  }
}

// The unwinder's side.

typedef struct Walk {
  unsigned left; // frames of the shadow stack that are yet to be found
  bool has_begun, is_in_library;
} Walk;

static _Noreturn void report_wrong(const char *what) {
  const Segment *segment = segment_of(pc);
  dprintf(STDERR_FILENO, "check-unwinding: from %s %#lx, %s\n", segment->file, pc - segment->base,
          what);
  _exit(EXIT_WRONG);
}

static void compare(const char *name, uintptr_t found, uintptr_t expected, unsigned level) {
  if (found == expected)
    return;
  char what[128];
  (void)snprintf(what, sizeof what, "caller %u has %s %#lx, not %#lx", level, name, found,
                 expected);
  report_wrong(what);
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *argument) {
  Walk *walk = argument;
  if (!walk->has_begun) {
    walk->has_begun = _Unwind_GetIP(context) == pc;
    return _URC_NO_REASON;
  }
  const Frame *frame = &shadow[walk->left - 1];
  if (walk->is_in_library && _Unwind_GetCFA(context) < frame->sp)
    return _URC_NO_REASON;
  unsigned level = depth - --walk->left;
  compare("rip", _Unwind_GetIP(context), frame->pc, level);
  compare("rsp", _Unwind_GetCFA(context), frame->sp, level);
  for (unsigned i = 0; i < SAVED_COUNT; i++)
    compare(SAVED[i].name, _Unwind_GetGR(context, SAVED[i].in_dwarf), frame->saved[i], level);
  walk->is_in_library = !segment_of(frame->pc);
  return walk->left ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// lld describes no frame for the PLT, whose entries are `[endbr64] jmp *slot(%rip)`.
static bool is_in_plt(const uint8_t *code) {
  const uint8_t *jump = memcmp(code, "\xf3\x0f\x1e\xfa", 4) == 0 ? code + 4 : code;
  return jump[0] == 0xff && jump[1] == 0x25 && !_Unwind_FindEnclosingFunction((void *)(code + 1));
}

static void check_instruction(void) {
  const Segment *segment = segment_of(pc);
  uint8_t *checks = &segment->checks[pc - segment->start];
  if (*checks == CHECKS_PER_ADDRESS || !depth)
    return;
  addresses += ++*checks == 1;
  if (is_in_plt((const uint8_t *)pc))
    return;
  Walk walk = {.left = depth};
  is_unwinding = true;
  _Unwind_Backtrace(visit, &walk);
  is_unwinding = false;
  if (walk.left)
    report_wrong("the backtrace ends early");
}

// The shadow stack's side.

static bool is_call(const uint8_t *code) {
  // Operand and address size, notrack, and REX.
  while (*code == 0x66 || *code == 0x67 || *code == 0x3e || (*code & 0xf0) == 0x40)
    code++;
  return code[0] == 0xe8 || (code[0] == 0xff && (code[1] >> 3 & 7) == 2);
}

static void push_caller(const greg_t *registers) {
  if (depth == MAX_DEPTH)
    give_up("the program's calls nest too deeply");
  const uintptr_t *top = (const uintptr_t *)registers[REG_RSP];
  Frame *frame = &shadow[depth++];
  *frame = (Frame){.pc = *top, .sp = (uintptr_t)(top + 1)};
  for (unsigned i = 0; i < SAVED_COUNT; i++)
    frame->saved[i] = registers[SAVED[i].in_context];
}

// Whether there were any.
static bool pop_resumed_callers(const greg_t *registers) {
  unsigned before = depth;
  while (depth && shadow[depth - 1].sp <= (uintptr_t)registers[REG_RSP])
    depth--;
  return depth < before;
}

// Stepping.

static int libc_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  return ((SetAction *)dlsym(RTLD_NEXT, "sigaction"))(number, action, old);
}

static void stop_watching(void) {
  if (!is_watching)
    return;
  is_watching = false;
  set_executable(true);
  libc_sigaction(SIGSEGV, &programs_action, NULL);
  dprintf(STDERR_FILENO, "check-unwinding: right at %lu addresses in %lu steps\n", addresses,
          steps);
}

static void on_step(int number, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  bool has_called = is_call((const uint8_t *)pc);
  if (has_called)
    push_caller(registers);
  bool has_returned = !has_called && pop_resumed_callers(registers);
  pc = registers[REG_RIP];
  if (++steps >= max_steps) {
    registers[REG_EFL] &= ~TRAP_FLAG;
    stop_watching();
  } else if (segment_of(pc)) {
    check_instruction();
  } else {
    // After a callback's tail call, one library returns to another unseen.
    if (!has_returned && depth && !segment_of(shadow[depth - 1].pc))
      depth--;
    registers[REG_EFL] &= ~TRAP_FLAG;
    set_executable(false);
  }
}

static void on_fault(int number, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  if (is_unwinding)
    report_wrong("the unwinder crashes");
  pc = registers[REG_RIP];
  if ((uintptr_t)info->si_addr != pc || !segment_of(pc)) {
    // The program's own fault, which happens again on return.
    registers[REG_EFL] &= ~TRAP_FLAG;
    stop_watching();
    return;
  }
  if (gettid() != getpid())
    give_up("the program has threads");
  set_executable(true);
  if (!pop_resumed_callers(registers))
    push_caller(registers);
  registers[REG_EFL] |= TRAP_FLAG;
  check_instruction();
}

static int watched_main(int count, char **arguments, char **environment) {
  Dl_info oracle;
  const char *limit = getenv("CHECK_UNWINDING_STEPS");
  if (!limit || !dladdr(segments, &oracle) || atexit(stop_watching))
    give_up("the oracle cannot start");
  max_steps = strtoul(limit, NULL, 10);
  unsetenv("LD_PRELOAD");
  dl_iterate_phdr(add_segments, oracle.dli_fbase);
  struct sigaction step = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
  struct sigaction fault = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER};
  libc_sigaction(SIGTRAP, &step, NULL);
  libc_sigaction(SIGSEGV, &fault, &programs_action);
  is_watching = true;
  set_executable(false);
  return programs_main(count, arguments, environment);
}

// What follows stands in for libc.

// The start-up code before main has no unwind tables.
int __libc_start_main(Main *main, int count, char **arguments, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
  programs_main = main;
  Start *start = dlsym(RTLD_NEXT, "__libc_start_main");
  return start(watched_main, count, arguments, init, fini, loader_fini, stack_end);
}

// A crash handler of the program's waits for a real crash.
int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  if (number != SIGSEGV || !is_watching)
    return libc_sigaction(number, action, old);
  struct sigaction before = programs_action;
  if (action)
    programs_action = *action;
  if (old)
    *old = before;
  return 0;
}

sighandler_t signal(int number, sighandler_t handler) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  return sigaction(number, &action, &action) ? SIG_ERR : action.sa_handler;
}
