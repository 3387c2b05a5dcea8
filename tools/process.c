#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// In seconds: how long a process has to end by itself, and how long once it was told to.
enum { MOMENT = 2, PATIENCE = 10 };

// An ignored signal, as under nohup, is no interrupt.
static sigset_t awaited_signals(bool with_interrupts) {
  static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  for (uint32_t i = 0; with_interrupts && i < COUNT_OF(INTERRUPTS); i++) {
    struct sigaction action;
    if (sigaction(INTERRUPTS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&set, INTERRUPTS[i]);
  }
  return set;
}

void release_interrupts(void) {
  sigset_t set = awaited_signals(true);
  sigprocmask(SIG_UNBLOCK, &set, NULL);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

// ---- Waiting ----

typedef bool Condition(Process *process);

// Collects those of the group that have ended.
static bool group_has_ended(Process *process) {
  int status = 0;
  struct rusage usage;
  pid_t ended = 0;
  if (!process->has_ended)
    process->seconds = now() - process->start;
  while ((ended = wait4(-process->id, &status, WNOHANG, &usage)) > 0) {
    process->processor_seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    if (ended == process->id) {
      process->has_ended = true;
      process->status = status;
    }
  }
  return ended < 0;
}

static bool command_has_ended(Process *process) {
  return group_has_ended(process) || process->has_ended;
}

static bool all_have_ended(Process *unused) {
  (void)unused;
  pid_t ended = 0;
  while ((ended = waitpid(-1, NULL, WNOHANG)) > 0) {
  }
  return ended < 0;
}

// Returns the interrupt that cut the wait short, or else 0.
static int await(Condition *holds, Process *process, double seconds, bool with_interrupts) {
  sigset_t set = awaited_signals(with_interrupts);
  for (double end = now() + seconds, left = 0;;) {
    struct timespec nap = {(time_t)left, (long)(fmod(left, 1) * 1e9)};
    int received = sigtimedwait(&set, NULL, &nap);
    if (received > 0 && received != SIGCHLD)
      return received;
    left = fmin(end - now(), 1); // a process that leaves the group sends no signal
    if (holds(process) || left <= 0)
      return 0;
  }
}

static void signal_group(Process *process, int number, double seconds) {
  if (group_has_ended(process))
    return;
  kill(-process->id, number);
  await(group_has_ended, process, seconds, false);
}

static void stop_group(void *process) {
  signal_group(process, SIGTERM, PATIENCE);
  signal_group(process, SIGKILL, PATIENCE);
}

// `process` may be null.
static bool await_or_fail(Job *job, Condition *holds, Process *process, double seconds) {
  int interrupt = await(holds, process, seconds, true);
  if (!interrupt)
    return holds(process);
  if (process)
    signal_group(process, interrupt, MOMENT);
  raise(interrupt); // it stays pending until `release_interrupts`
  job_set_subject(job, NULL);
  job_fail(job, "interrupted");
}

bool process_wait(Job *job, Process *process, double seconds) {
  return await_or_fail(job, command_has_ended, process, seconds);
}

bool process_finish(Job *job, Process *process) {
  return process_wait(job, process, INFINITY) && process->status == 0;
}

void process_end_group(Job *job, Process *process) {
  await_or_fail(job, group_has_ended, process, MOMENT);
  stop_group(process);
}

bool await_daemons(Job *job) {
  return await_or_fail(job, all_have_ended, NULL, PATIENCE);
}

// ---- Starting ----

// A session of its own, since a mere group would be stopped in silence if it read the terminal.
static int spawn(pid_t *id, Launch launch) {
  sigset_t signals;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &signals);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, launch.output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, launch.errors, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

  char *const words[] = {"sh", "-c", (char *)launch.command, NULL};
  int cause = posix_spawn(id, "/bin/sh", &files, &attributes, words, environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  return cause;
}

Process *process_start(Job *job, Launch launch) {
  sigset_t held = awaited_signals(true);
  sigprocmask(SIG_BLOCK, &held, NULL);
  signal(SIGCHLD, SIG_DFL);         // if it came ignored, no status could be collected
  prctl(PR_SET_CHILD_SUBREAPER, 1); // orphans become children, which can be waited for

  cpu_set_t own_cores;
  bool pins = launch.cores && sched_getaffinity(0, sizeof own_cores, &own_cores) == 0;
  if (pins && sched_setaffinity(0, sizeof *launch.cores, launch.cores) != 0)
    job_fail(job, "cannot pin a command to a core: %s", strerror(errno));
  Process *process = NEW(job, Process, 1);
  process->start = now();
  int cause = spawn(&process->id, launch);
  if (pins)
    sched_setaffinity(0, sizeof own_cores, &own_cores);
  if (cause)
    job_fail(job, "cannot start a shell: %s", strerror(cause));
  job_defer(job, stop_group, process);
  return process;
}

const char *process_fate(Job *job, const Process *process) {
  return WIFSIGNALED(process->status)
             ? strsignal(WTERMSIG(process->status))
             : formatted(job, "exit status %d", WEXITSTATUS(process->status));
}

const char *shell_quoted(Job *job, const char *string) {
  static const char PLAIN[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
  if (*string && !string[strspn(string, PLAIN)])
    return string;
  Text word = {0};
  for (const char *at = string; *at; at++)
    text_add(job, &word, *at == '\'' ? "'\\%c'" : "%c", *at);
  return formatted(job, "'%s'", text_string(&word));
}

const char *shell_words(Job *job, StringList words) {
  Text line = {0};
  FOR_EACH (word, words)
    text_add(job, &line, "%s%s", line.count ? " " : "", shell_quoted(job, *word));
  return text_string(&line);
}
