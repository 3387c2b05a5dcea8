// Runs shell commands, each in a process group of its own, which never outlives the job.
//
// From the first start on, an interrupt waits until the next `process_wait`, so that no file is
// left half written. That passes it on to the command and fails the job.
#ifndef PGOCO_TOOLS_PROCESS_H
#define PGOCO_TOOLS_PROCESS_H

#include "support/text.h"

#include <sched.h>

// The standard input is empty.
typedef struct Launch {
  const char *command;
  int output, errors;     // descriptors
  const cpu_set_t *cores; // null for those of this process
} Launch;

typedef struct Process {
  pid_t id;
  double start;
  bool has_ended;
  int status;               // as `wait` gives it
  double seconds;           // from its start to its end, or to the last wait
  double processor_seconds; // of all in its group that have ended
} Process;

Process *process_start(Job *job, Launch launch);

// False if the command still runs after that long.
bool process_wait(Job *job, Process *process, double seconds);

// Waits for as long as it takes. Returns whether the command succeeded.
bool process_finish(Job *job, Process *process);

// Gives what still runs in the group a moment to end, then sends SIGTERM, and at last SIGKILL.
void process_end_group(Job *job, Process *process);

// Waits a while for daemons, which have left their groups. False if one still runs.
bool await_daemons(Job *job);

// Such as "exit status 2" or "Segmentation fault".
const char *process_fate(Job *job, const Process *process);

// If there was an interrupt, the tool now dies of it, as its caller expects.
void release_interrupts(void);

// One word of a shell command that stands for `string`.
const char *shell_quoted(Job *job, const char *string);

const char *shell_words(Job *job, StringList words);

#endif
