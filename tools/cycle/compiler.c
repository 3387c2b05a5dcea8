#include "cycle/compiler.h"

#include "cycle/journal.h"
#include "cycle/request.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { FIXED_WORDS = 3 };

static const char END_OF_FLAGS[] = "--";

StringList compiler_words(Job *job, const Compiler *compiler) {
  StringList words = {0};
  PUSH_ALL(job, words, compiler->clang, compiler->journal, compiler->runtime);
  strings_add(job, &words, compiler->flags.items, compiler->flags.count);
  PUSH(job, words, END_OF_FLAGS);
  return words;
}

// The build's own arguments come later, and so can override these.
static void add_defaults(Job *job, StringList *line, const Request *request) {
  if (request->is_probe)
    return;
  PUSH_ALL(job, *line, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
  if (request->goal == GOAL_ANSWER)
    return;
  PUSH(job, *line, "-O2");
  PUSH(job, *line, "-Wl,--undefined-version"); // as GNU ld has it
  // A program that was not trained has functions that the profile does not fit.
  PUSH_ALL(job, *line, "-Wno-backend-plugin", "-Wl,--no-lto-pgo-warn-mismatch");
}

static void add_round(Job *job, StringList *line, const Request *request,
                      const Compiler *compiler) {
  strings_add(job, line, compiler->flags.items, compiler->flags.count);
  if (request->refuses_lto)
    PUSH_ALL(job, *line, "-fno-lto", "-fno-fat-lto-objects");
  if (request->goal == GOAL_HEADER)
    PUSH(job, *line, "-c"); // or the linker's flags would make clang link
  if (request->lone_header)
    PUSH_ALL(job, *line, "-o", formatted(job, "%s.gch", request->lone_header)); // GCC's name
  if (request->is_partial_link)
    PUSH(job, *line, "-noprofilelib");
  else if (request->goal == GOAL_LINK && *compiler->runtime && !request->is_for_other_target)
    PUSH_ALL(job, *line, "-Xlinker", compiler->runtime, "-Wl,--wrap=_exit,--wrap=_Exit");
}

// Compiles and links get the same flags, and each ignores those of the other.
static StringList command_line(Job *job, const Compiler *compiler, const Request *request,
                               StringList arguments) {
  StringList line = {0};
  PUSH_ALL(job, line, compiler->clang, "--start-no-unused-arguments");
  add_defaults(job, &line, request);
  PUSH(job, line, "--end-no-unused-arguments");
  FOR_EACH (argument, arguments)
    if (request->is_probe || !is_gcc_tuning(*argument))
      PUSH(job, line, *argument);
  PUSH_ALL(job, line, "--start-no-unused-arguments", "-fuse-ld=lld");
  if (request->goal != GOAL_ANSWER)
    add_round(job, &line, request, compiler);
  PUSH_ALL(job, line, "--end-no-unused-arguments", NULL);
  return line;
}

void act_as_compiler(Job *job, char **words, uint32_t count) {
  uint32_t end = FIXED_WORDS;
  while (end < count && strcmp(words[end], END_OF_FLAGS) != 0)
    end++;
  if (end >= count)
    job_fail(job, AS_COMPILER " is only for the scripts that 'pgoco build' writes");
  Compiler compiler = {
      words[0], words[1], words[2], {(const char **)words + FIXED_WORDS, end - FIXED_WORDS}};
  StringList arguments = {(const char **)words + end + 1, count - end - 1};
  Request request = request_read(job, arguments);

  if ((request.goal == GOAL_OBJECTS || request.goal == GOAL_LINK) && *compiler.journal) {
    if (request.profile_flag)
      job_fail(job,
               "the build does PGO itself (%s); turn that off, or give it --config=pgoco.cfg in "
               "place of using 'pgoco build'",
               request.profile_flag);
    bool is_linked = request.goal == GOAL_LINK && !request.is_partial_link;
    FOR_EACH (output, request.outputs)
      journal_add(job, compiler.journal, (Product){*output, is_linked, request.optimises});
  }
  signal(SIGXFSZ, SIG_DFL);
  execv(compiler.clang, (char **)command_line(job, &compiler, &request, arguments).items);
  job_fail(job, "cannot run %s: %s", compiler.clang, strerror(errno));
}
