#include "command.h"

#include "output.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Command *const COMMANDS[] = {
#define COMMAND(name) &(name),
#include "commands.def"
};

const Command *command_at(uint32_t index) {
  return index < COUNT_OF(COMMANDS) ? COMMANDS[index] : NULL;
}

bool flag_given(const Call *call, const char *name) {
  FOR_EACH (given, call->given)
    if (strcmp(given->name, name) == 0)
      return true;
  return false;
}

StringList flag_values(Job *job, const Call *call, const char *name) {
  StringList values = {0};
  FOR_EACH (given, call->given)
    if (strcmp(given->name, name) == 0)
      PUSH(job, values, given->value);
  return values;
}

void misuse(Job *job, Call *call, const char *message) {
  call->failure_status = EXIT_MISUSE;
  job_set_subject(job, NULL);
  job_fail(job, "%s; see 'pgoco %s%s--help'", message, call->command ? call->command->name : "",
           call->command ? " " : "");
}

bool has_output_file(const Call *call) {
  return *call->options.output && strcmp(call->options.output, "-") != 0;
}

// A terminal may well be read and written at once.
static bool is_same_regular_file(const struct stat *a, const struct stat *b) {
  return S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void protect_input(Job *job, Call *call, const char *path) {
  struct stat input;
  struct stat output;
  const char *name = NULL;
  if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input)) != 0)
    return;
  if (has_output_file(call) && stat(call->options.output, &output) == 0 &&
      is_same_regular_file(&input, &output))
    name = formatted(job, "the output '%s'", call->options.output);
  else if (fstat(STDOUT_FILENO, &output) == 0 && is_same_regular_file(&input, &output))
    name = "the standard output";
  if (name)
    misuse(job, call, formatted(job, "%s would overwrite the input '%s'", name, path));
}

void protect_inputs(Job *job, Call *call) {
  for (uint32_t i = 0; i < call->operand_count; i++)
    protect_input(job, call, call->operands[i]);
}

void emit(Job *job, const Call *call, const char *text) {
  if (has_output_file(call))
    file_write(job, call->options.output, text, strlen(text));
  else
    print_to(job, stdout, text);
}

void run_by_kind(Job *job, Call *call, const InputKind *kinds, uint32_t count) {
  File file = file_read(job, call->operands[0]);
  job_set_subject(job, file.path);
  if (file.size == 0)
    job_fail(job, "it is empty");
  Text names = {0};
  for (const InputKind *kind = kinds; kind < kinds + count; kind++) {
    if (kind->matches(&file)) {
      kind->run(job, call, &file);
      return;
    }
    text_add(job, &names, "%s%s", names.count ? ", or " : "", kind->name);
  }
  job_fail(job, "it is not what 'pgoco %s' takes: %s", call->command->name, text_string(&names));
}
