// pgoco build: takes a project through instrumenting, training and optimising, as it is.
#include "command.h"
#include "cycle/cycle.h"
#include "cycle/results.h"
#include "output.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

static const char DEFAULT_PROFILE[] = "pgoco.profdata";

// One word is a shell command, unless it names a program.
static const char *build_command(Job *job, const Call *call) {
  if (call->operand_count == 1 && access(call->operands[0], X_OK) != 0)
    return call->operands[0];
  return shell_words(job, (StringList){(const char **)call->operands, call->operand_count});
}

static void release_words(void *words) {
  wordfree(words);
}

static StringList user_flags(Job *job, Call *call) {
  wordexp_t *words = NEW(job, wordexp_t, 1);
  if (wordexp(call->options.flags, words, WRDE_NOCMD) != 0)
    misuse(job, call, "--flags must be words as the shell reads them, with their quotes closed");
  job_defer(job, release_words, words);
  return (StringList){(const char **)words->we_wordv, (uint32_t)words->we_wordc};
}

// As options of the compiler proper, which links and assembly files ignore.
static StringList plugin_flags(Job *job, Call *call) {
  call->failure_status = EXIT_MISUSE;
  options_parse(job, FOR_BUILD, call->options.settings);
  call->failure_status = EXIT_FAILURE;
  StringList flags = {0};
  for (char *rest = formatted(job, "%s", call->options.settings); rest;) {
    const char *setting = trimmed(strsep(&rest, ";"));
    if (*setting)
      PUSH_ALL(job, flags, "-Xclang", "-mllvm", "-Xclang", formatted(job, "-pgoco-%s", setting));
  }
  return flags;
}

static void run(Job *job, Call *call) {
  const Options *options = &call->options;
  bool trains = *options->train;
  if (trains == (*options->profile != '\0'))
    misuse(job, call, "build takes either --train COMMAND or --profile FILE");
  if (!trains && *options->kept_profile)
    misuse(job, call, "--profile makes no new profile for --output");
  Recipe recipe = {options, build_command(job, call),
                   *options->kept_profile ? options->kept_profile : DEFAULT_PROFILE,
                   user_flags(job, call), plugin_flags(job, call)};
  if (trains)
    file_require_writable(job, recipe.kept_profile);
  check_results(job, cycle_run(job, &recipe), options);
  if (trains)
    print_to(job, stdout,
             formatted(job, "To build again without training, use --profile %s.\n",
                       shell_quoted(job, recipe.kept_profile)));
}

const Command BUILD_COMMAND = {
    .name = "build",
    .operands = "-- BUILD...",
    .summary = "build a project, train it, and build it again with pgoco",
    .details = "For example: pgoco build --clean 'make clean' --train './vm bench.js' -- make -j8\n"
               "The project needs no change: cc, gcc, clang, c++, ar and $CC all become LLVM's.\n"
               "A project that CMake, Meson or configure sets up must be set up in BUILD.\n"
               "A BUILD of one word, and the other commands, are run by sh.\n",
    .scope = FOR_CYCLE,
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .run = run};
