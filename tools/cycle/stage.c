#include "cycle/stage.h"

#include "output.h"
#include "support/text.h"

#include <unistd.h>

static void end_line(void *is_open) {
  if (*(bool *)is_open)
    fputc('\n', stderr);
}

// On a terminal, the seconds count up.
static void show_progress(Job *job, const Stage *stage) {
  bool *is_line_open = NEW(job, bool, 1);
  job_defer(job, end_line, is_line_open);
  print_to(job, stderr, formatted(job, "%s... ", stage->title));
  *is_line_open = true;
  const char *again = isatty(STDERR_FILENO) ? formatted(job, "\r%s... ", stage->title) : "";
  while (!process_wait(job, stage->process, 1))
    if (*again)
      print_to(job, stderr, formatted(job, "%s%.0f s", again, stage->process->seconds));
  print_to(job, stderr, formatted(job, "%s%.1f s\n", again, stage->process->seconds));
  *is_line_open = false;
}

bool stage_run(Job *job, Stage *stage) {
  stage->output = capture_in_file(job, stage->log);
  int output = stage->is_verbose ? STDERR_FILENO : stage->output.descriptor;
  if (stage->title && stage->is_verbose)
    print_to(job, stderr, formatted(job, "%s: %s\n", stage->title, stage->command));
  stage->process = process_start(job, (Launch){stage->command, output, output});
  if (stage->title && !stage->is_verbose)
    show_progress(job, stage);
  return process_finish(job, stage->process);
}

void stage_fail(Job *job, const Stage *stage, const char *cause, const char *cure) {
  if (lseek(stage->output.descriptor, 0, SEEK_END) > 0) {
    capture_show_end(job, stage->output);
    print_to(job, stderr, formatted(job, "(The whole output is in %s.)\n", stage->log));
  }
  job_fail(job, "%s; %s", cause, cure);
}

void stage_blame(Job *job, const Stage *stage, const char *subject, const char *cure) {
  stage_fail(job, stage,
             formatted(job, "%s failed (%s)", subject, process_fate(job, stage->process)), cure);
}

void stage_require(Job *job, Stage *stage, const char *subject, const char *cure) {
  if (!stage_run(job, stage))
    stage_blame(job, stage, subject, cure);
}
