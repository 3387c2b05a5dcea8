#include "cycle/cycle.h"

#include "cycle/stage.h"
#include "cycle/workspace.h"
#include "cycle/wrappers.h"
#include "output.h"

#include <string.h>
#include <sys/personality.h>
#include <sys/wait.h>

enum { COMMAND_NOT_FOUND = 127 };

static const char RUNTIME_SOURCE[] = {
#include "keep_counts.c.inc"
};

typedef enum Round { ROUND_COUNT, ROUND_RECOUNT, ROUND_OPTIMISE } Round;

static const char *const BUILD_TITLES[] = {[ROUND_COUNT] = "building with counters",
                                           [ROUND_RECOUNT] =
                                               "building with counters after inlining",
                                           [ROUND_OPTIMISE] = "building with pgoco"};

typedef struct Cycle {
  const Recipe *recipe;
  const Options *options;
  Workspace workspace;
  Toolchain tools;
  const char *runtime;
  uint32_t number, round_count; // of the round that is under way, from 1
} Cycle;

// A stage without `doing` is one of pgoco's own, and short.
static Stage stage_of(Job *job, const Cycle *cycle, const char *name, const char *doing,
                      const char *command) {
  return (Stage){doing ? formatted(job, "[%u/%u] %s", cycle->number, cycle->round_count, doing)
                       : NULL,
                 command, workspace_file(job, &cycle->workspace, formatted(job, "%s.log", name)),
                 doing && cycle->options->verbose};
}

static void run_tool(Job *job, const Cycle *cycle, StringList words, const char *subject,
                     const char *cure) {
  Stage stage = stage_of(job, cycle, "tool", NULL, shell_words(job, words));
  stage_require(job, &stage, subject, cure);
}

// ---- Flags ----

// Both kinds of counter are kept in memory, since a loop may be left by a signal or by longjmp.
static void add_counters(Job *job, StringList *flags, const Cycle *cycle, const char *flag) {
  PUSH_ALL(job, *flags, formatted(job, "%s=%s", flag, cycle->workspace.counts), "-Xclang", "-mllvm",
           "-Xclang", "-do-counter-promotion=false", "-Wl,-mllvm,-do-counter-promotion=false");
}

// The link needs the flags of the profile too: with LTO it adds and reads the second counters.
// Objects keep machine code beside their bitcode, so that an installed archive suits any compiler.
static StringList flags_of(Job *job, const Cycle *cycle, Round round) {
  StringList flags = {0};
  PUSH(job, flags, formatted(job, "--config=%s", cycle->tools.config));
  strings_add(job, &flags, cycle->recipe->plugin_flags.items, cycle->recipe->plugin_flags.count);
  if (round == ROUND_COUNT) {
    add_counters(job, &flags, cycle, "-fprofile-generate");
    return flags;
  }
  PUSH(job, flags, formatted(job, "-fprofile-use=%s", cycle->workspace.profile));
  if (cycle->options->lto)
    PUSH_ALL(job, flags, "-flto=thin", "-ffat-lto-objects");
  if (round == ROUND_RECOUNT)
    add_counters(job, &flags, cycle, "-fcs-profile-generate");
  return flags;
}

static void set_compiler(Job *job, const Cycle *cycle, const char *journal, const char *runtime,
                         StringList flags) {
  wrappers_write(job, cycle->workspace.wrappers, &cycle->tools,
                 &(Compiler){cycle->tools.clang, journal, runtime, flags},
                 cycle->recipe->user_flags);
}

// ---- Stages ----

// Its trial link finds a missing runtime before the build's time is spent.
static void compile_runtime(Job *job, Cycle *cycle) {
  const char *source = workspace_file(job, &cycle->workspace, "keep_counts.c");
  cycle->runtime = workspace_file(job, &cycle->workspace, "keep_counts.o");
  file_write(job, source, RUNTIME_SOURCE, sizeof RUNTIME_SOURCE);
  StringList compile = {0};
  PUSH_ALL(job, compile, cycle->tools.clang, "-O1", "-fPIC", "-c", source, "-o", cycle->runtime);
  run_tool(job, cycle, compile, "clang", "install the C library's headers");
  StringList link = {0};
  PUSH_ALL(job, link, cycle->tools.clang, "-shared", "-fprofile-generate", cycle->runtime,
           formatted(job, "--ld-path=%s", cycle->tools.lld), "-o", "/dev/null");
  run_tool(job, cycle, link, "a trial link with counters",
           "install libclang-rt-" PGOCO_LLVM_MAJOR "-dev (conda-forge: compiler-rt)");
}

// The first may fail, since a project that is not yet configured has no Makefile to clean with.
static void clean(Job *job, const Cycle *cycle) {
  if (!*cycle->options->clean)
    return;
  Stage stage = stage_of(job, cycle, "clean", "cleaning", cycle->options->clean);
  if (stage_run(job, &stage))
    return;
  if (cycle->number > 1 || WEXITSTATUS(stage.process->status) == COMMAND_NOT_FOUND)
    stage_blame(job, &stage, "the clean command", "mend --clean");
  warn(job, "--clean", "it failed, which is taken to mean that nothing was built yet");
}

static const char *cure_of_failed_build(const Cycle *cycle, Round round, bool has_leftovers) {
  if (has_leftovers)
    return "make --clean remove every object";
  if (round == ROUND_COUNT || !cycle->options->lto)
    return "see that the project builds with clang " PGOCO_LLVM_MAJOR " and lld; --flags can add "
           "what it needs, such as -Wno-error";
  return "if LTO is the cause, add --lto=false";
}

static void require_products(Job *job, const Cycle *cycle, const Stage *stage,
                             ProductList products) {
  if (!products.count)
    stage_fail(job, stage, "the build compiled nothing with pgoco's compilers",
               cycle->number > 1
                   ? "give a --clean command that removes all that the build makes"
                   : "give a --clean command if it was up to date; if it was configured for a "
                     "compiler by its path, as CMake does, configure it anew in the build command");
  FOR_EACH (product, products)
    if (product->is_optimised)
      return;
  stage_fail(job, stage, "the build compiled nothing above -O0",
             "choose its release configuration or add --flags=-O2, and let --clean remove every "
             "object");
}

static void build(Job *job, const Cycle *cycle, Round round) {
  const char *journal = cycle->workspace.journal;
  ProductList earlier = journal_read(job, journal);
  journal_clear(job, journal);
  set_compiler(job, cycle, journal, round == ROUND_OPTIMISE ? "" : cycle->runtime,
               flags_of(job, cycle, round));
  Stage stage = stage_of(job, cycle, "build", BUILD_TITLES[round], cycle->recipe->build);
  bool succeeded = stage_run(job, &stage);
  ProductList products = journal_read(job, journal);
  ProductList leftovers = leftover_objects(job, earlier, products);
  if (leftovers.count && products.count)
    warn(job, leftovers.items[0].path,
         formatted(job, "the last round's object, with its counters, is still there (1 of %u)",
                   leftovers.count));
  if (!succeeded)
    stage_blame(job, &stage, "the build", cure_of_failed_build(cycle, round, leftovers.count));
  require_products(job, cycle, &stage, products);
}

static const unsigned long ASK_FOR_PERSONALITY = 0xffffffff;

// Runs add to one raw profile, which holds the targets of indirect calls as addresses. If those
// move, all but the last run's are lost. A container may refuse this, and the plugin then mends
// what it can.
static void run_at_fixed_addresses(Job *job, Stage *stage) {
  int usual = personality(ASK_FOR_PERSONALITY);
  personality((unsigned long)usual | ADDR_NO_RANDOMIZE);
  stage_require(job, stage, "training", "mend --train, or end it with '|| true' if that is right");
  personality((unsigned long)usual);
}

static void train(Job *job, const Cycle *cycle, Round round) {
  const Workspace *workspace = &cycle->workspace;
  workspace_drop_counts(job, workspace); // of the tools that the build ran
  Stage stage = stage_of(job, cycle, "train", "training", cycle->options->train);
  run_at_fixed_addresses(job, &stage);
  process_end_group(job, stage.process);
  if (!await_daemons(job))
    warn(job, "--train", "a daemon still runs, and its counts are missing; stop it in training");
  if (!workspace_has_counts(job, workspace))
    stage_fail(job, &stage, "training wrote no counts",
               "let --train run the program that was just built, as this user, and end it by exit "
               "or SIGTERM");

  StringList merge = {0};
  const char *merged = workspace_file(job, workspace, "merged");
  PUSH_ALL(job, merge, cycle->tools.profdata, "merge", "-o", merged, workspace->counts);
  if (round == ROUND_RECOUNT)
    PUSH(job, merge, workspace->profile);
  run_tool(job, cycle, merge, "merging the counts",
           "see that the disk has room and that --clean removes every object, and train again");
  file_copy(job, merged, workspace->profile);
  workspace_drop_counts(job, workspace);
}

// ---- The whole ----

static void adopt_profile(Job *job, const Cycle *cycle) {
  file_copy(job, cycle->options->profile, cycle->workspace.profile);
  StringList show = {0};
  PUSH_ALL(job, show, cycle->tools.profdata, "show", cycle->workspace.profile);
  run_tool(job, cycle, show, formatted(job, "reading %s", cycle->options->profile),
           "give a profile that 'pgoco build' kept, or that llvm-profdata merged");
}

static void run_rounds(Job *job, void *context) {
  Cycle *cycle = context;
  bool trains = !*cycle->options->profile;
  uint32_t trainings = trains ? 1 + cycle->options->second_round : 0;
  cycle->round_count = trainings + 1;
  if (trains)
    compile_runtime(job, cycle);
  else
    adopt_profile(job, cycle);
  for (cycle->number = 1; cycle->number <= trainings; cycle->number++) {
    Round round = cycle->number == 1 ? ROUND_COUNT : ROUND_RECOUNT;
    clean(job, cycle);
    build(job, cycle, round);
    train(job, cycle, round);
  }
  clean(job, cycle); // first, since it may remove whatever the project does not know
  if (trains)
    file_copy(job, cycle->workspace.profile, cycle->recipe->kept_profile);
  build(job, cycle, ROUND_OPTIMISE);
}

// A build system that remembers the wrappers goes on using them: with the last round's flags, or
// with none if that was not reached.
ProductList cycle_run(Job *job, const Recipe *recipe) {
  Cycle cycle = {recipe, recipe->options, workspace_open(job, recipe->options->work_dir)};
  cycle.tools = toolchain_find(job);
  journal_clear(job, cycle.workspace.journal);
  set_compiler(job, &cycle, "", "", (StringList){0});
  wrappers_enter(job, cycle.workspace.wrappers, &cycle.tools);

  PgocoError error;
  bool succeeded = job_run(run_rounds, &cycle, &error);
  set_compiler(job, &cycle, "", "",
               succeeded ? flags_of(job, &cycle, ROUND_OPTIMISE) : (StringList){0});
  ProductList products = journal_read(job, cycle.workspace.journal);
  if (succeeded)
    return products;
  if (products.count || cycle.number > 1)
    print_to(job, stderr, "What was built may have counters: clean before your next build.\n");
  job_fail(job, "%s", error.message);
}
