// The pgoco tool: reads the command line and runs one command, in one job.
#include "command.h"
#include "cycle/compiler.h"
#include "help.h"
#include "phases/moves.h"
#include "process.h"

#include <ctype.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// getopt_long reports the option in row R of the table as FIRST_ROW + R.
enum { FIRST_ROW = 256 };

typedef struct Invocation {
  int count;
  char **words;
  Call call;
} Invocation;

static const struct option *long_options(Job *job, Scope scope) {
  LIST(struct option) flags = {0};
  for (uint32_t row = 0; option_at(row); row++) {
    const Option *option = option_at(row);
    int argument = option->kind == OPTION_FLAG ? optional_argument : required_argument;
    if (option->scopes & scope)
      PUSH(job, flags, {option->name, argument, NULL, FIRST_ROW + (int)row});
  }
  PUSH(job, flags, {"help", no_argument, NULL, 'h'});
  PUSH(job, flags, {0});
  return flags.items;
}

static void set_flag(Job *job, Call *call, const char *name, const char *value) {
  if (value && !*value)
    misuse(job, call, formatted(job, "--%s needs a value", name));
  options_set(job, &call->options, call->command->scope, name, value ? value : "");
  PUSH(job, call->given, {name, value});
}

// `words` begins with the command's name. Returns false if the user asks for help.
static bool read_flags(Job *job, Call *call, int count, char **words) {
  Scope scope = call->command->scope;
  const struct option *flags = long_options(job, scope);
  const char *letters = option_named("output", scope) ? ":ho:" : ":h";
  for (int code; (code = getopt_long(count, words, letters, flags, NULL)) != -1;) {
    if (code == 'h')
      return false;
    if (code == ':')
      misuse(job, call, formatted(job, "%s needs a value", words[optind - 1]));
    if (code == '?')
      misuse(job, call,
             optopt ? formatted(job, "unknown option '-%c'", optopt)
                    : formatted(job, "unknown option '%s'", words[optind - 1]));
    set_flag(job, call, code == 'o' ? "output" : option_at((uint32_t)(code - FIRST_ROW))->name,
             optarg);
  }
  call->operands = words + optind;
  call->operand_count = (uint32_t)(count - optind);
  return true;
}

static const char *command_name(uint32_t index) {
  return command_at(index) ? command_at(index)->name : NULL;
}

static void run_command(Job *job, Call *call, int count, char **words) {
  const Command *command = command_at(choose_by_name(job, command_name, "the command", words[0]));
  call->command = command;
  bool wants_help = !read_flags(job, call, count, words);
  call->failure_status = EXIT_FAILURE;
  if (wants_help) {
    call->options = options_default();
    emit(job, call, command_help(job, command));
  } else if (call->operand_count < command->least_operands ||
             call->operand_count > command->most_operands) {
    misuse(job, call, formatted(job, "%s takes %s", command->name, command->operands));
  } else {
    protect_inputs(job, call);
    command->run(job, call);
  }
}

static void run(Job *job, void *context) {
  Invocation *invocation = context;
  Call *call = &invocation->call;
  if (invocation->count < 2)
    misuse(job, call, "no command given");
  const char *first = invocation->words[1];
  if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
    emit(job, call, general_help(job));
  } else if (strcmp(first, "--version") == 0) {
    emit(job, call, "pgoco " PGOCO_VERSION "\n");
  } else if (strcmp(first, "--reference") == 0) {
    emit(job, call, option_reference(job));
  } else if (strcmp(first, "--steps") == 0) {
    emit(job, call, step_list(job));
  } else if (strcmp(first, "--man") == 0) {
    emit(job, call, manual_page(job));
  } else if (strcmp(first, "--phase-moves") == 0) {
    emit(job, call, move_listing(job));
  } else if (strcmp(first, AS_COMPILER) == 0) {
    act_as_compiler(job, invocation->words + 2, (uint32_t)invocation->count - 2);
  } else {
    call->failure_status = EXIT_MISUSE;
    run_command(job, call, invocation->count - 1, invocation->words + 1);
  }
}

int main(int count, char **words) {
  signal(SIGXFSZ, SIG_IGN); // so that a write past the limit fails, and is cleaned up
  Invocation invocation = {
      count, words, {.options = options_default(), .failure_status = EXIT_FAILURE}};
  PgocoError error;
  if (job_run(run, &invocation, &error))
    return EXIT_SUCCESS;
  // The message quotes the user's files, and must stay one line.
  for (char *at = error.message; *at; at++)
    if (iscntrl((unsigned char)*at))
      *at = ' ';
  fprintf(stderr, "pgoco: %s\n", error.message);
  release_interrupts();
  return invocation.call.failure_status;
}
