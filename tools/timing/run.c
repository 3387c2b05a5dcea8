#include "timing/run.h"

#include "capture.h"
#include "process.h"
#include "support/map.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const double CLOCK_STEP = 1e-6;

// Within quotes, they are closed before the binary and opened again after it.
static const char *filled_in(Job *job, const char *command, const char *binary) {
  Text text = {0};
  char quote[2] = "";
  for (const char *at = command; *at; at++) {
    if (strncmp(at, PLACEHOLDER, strlen(PLACEHOLDER)) == 0) {
      text_add(job, &text, "%s%s%s", quote, shell_quoted(job, binary), quote);
      at += strlen(PLACEHOLDER) - 1;
      continue;
    }
    if (*at == '\\' && *quote != '\'' && at[1])
      text_add(job, &text, "%c", *at++);
    else if (*at == *quote)
      *quote = '\0';
    else if (!*quote && strchr("'\"", *at))
      *quote = *at;
    text_add(job, &text, "%c", *at);
  }
  return text_string(&text);
}

// Two copies of a binary can differ in speed for as long as they stay in memory. So each run gets
// it read anew, and no one place in memory decides.
static void reload(const char *binary) {
  struct stat status;
  bool is_file = stat(binary, &status) == 0 && S_ISREG(status.st_mode);
  int descriptor = is_file ? open(binary, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0)
    return;
  fdatasync(descriptor);
  posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
  for (char chunk[1 << 16]; read(descriptor, chunk, sizeof chunk) > 0;) {
  }
  close(descriptor);
}

typedef struct Cores {
  cpu_set_t timed, untimed;
} Cores;

// The last core is timed, since the first tends to get the interrupts.
static Cores share_cores(Job *job, bool pins) {
  Cores cores;
  if (sched_getaffinity(0, sizeof cores.timed, &cores.timed) != 0)
    job_fail(job, "cannot tell which cores there are: %s", strerror(errno));
  cores.untimed = cores.timed;
  if (!pins || CPU_COUNT(&cores.timed) == 1)
    return cores;
  int last = CPU_SETSIZE - 1;
  while (!CPU_ISSET(last, &cores.timed))
    last--;
  CPU_ZERO(&cores.timed);
  CPU_SET(last, &cores.timed);
  CPU_CLR(last, &cores.untimed);
  return cores;
}

typedef struct Task {
  const char *command;
  Capture output, errors;
  Process *process;
} Task;

static Task start(Job *job, const char *command, const char *binary, const cpu_set_t *cores) {
  Task task = {filled_in(job, command, binary), capture_in_memory(job), capture_in_memory(job)};
  task.process = process_start(
      job, (Launch){task.command, task.output.descriptor, task.errors.descriptor, cores});
  return task;
}

static _Noreturn void blame(Job *job, const Task *task) {
  capture_show_end(job, task->output);
  capture_show_end(job, task->errors);
  job_fail(job, "a command failed (%s): %s", process_fate(job, task->process), task->command);
}

static void finish(Job *job, const Task *task) {
  if (!process_finish(job, task->process))
    blame(job, task);
  process_end_group(job, task->process);
}

// A client may wait for ever for a server that has failed.
static void serve(Job *job, const Task *server, const Task *client) {
  while (!process_wait(job, client->process, 1))
    if (process_wait(job, server->process, 0) && server->process->status != 0)
      blame(job, server);
  process_end_group(job, server->process);
  int status = server->process->status;
  if (status != 0 && WTERMSIG(status) != SIGTERM && WEXITSTATUS(status) != 128 + SIGTERM)
    blame(job, server);
  finish(job, client);
}

Run run_once(Job *job, const Workload *workload, const char *binary, const Options *options) {
  JobMark scratch = job_mark(job);
  Cores cores = share_cores(job, options->pin);
  if (workload->prepare) {
    Task preparation = start(job, workload->prepare, binary, NULL);
    finish(job, &preparation);
  }
  reload(binary);
  Task timed = start(job, workload->run, binary, &cores.timed);
  Task driver = workload->client ? start(job, workload->client, binary, &cores.untimed) : timed;
  if (workload->client)
    serve(job, &timed, &driver);
  else
    finish(job, &timed);
  double seconds = options->wall ? driver.process->seconds : timed.process->processor_seconds;
  File output = file_read(job, driver.output.path);
  Run run = {MAX(seconds, CLOCK_STEP), hash_bytes(output.bytes, output.size)};
  job_release(job, scratch);
  return run;
}
