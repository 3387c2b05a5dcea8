// pgoco compare: tells whether one build is faster than another.
#include "command.h"
#include "timing/race.h"
#include "timing/speedup.h"

#include <math.h>
#include <string.h>

// Below this, starting the program is much of what is timed.
static const double SHORT_RUN = 0.05;

// ---- Timing ----

// Null if the flag was not given. One value serves every workload.
static const char *companion(Job *job, Call *call, const char *flag, uint32_t index,
                             uint32_t count) {
  StringList values = flag_values(job, call, flag);
  if (values.count > 1 && values.count != count)
    misuse(job, call, formatted(job, "give --%s once, or once for each --run", flag));
  return values.count ? values.items[index % values.count] : NULL;
}

static Times measure(Job *job, Call *call) {
  const Options *options = &call->options;
  if (call->operand_count < 2 * options->links || call->operand_count % options->links)
    misuse(job, call,
           options->links == 1
               ? "compare takes OLD NEW..."
               : "compare takes two builds or more, and as many binaries of each as --links says");
  if (options->links > 1 && flag_given(call, "samples"))
    misuse(job, call, "with --links, each link is a sample; drop --samples");
  Race race = {options, {(const char **)call->operands, call->operand_count}};
  StringList runs = flag_values(job, call, "run");
  if (!runs.count)
    PUSH(job, runs, PLACEHOLDER);
  for (uint32_t i = 0; i < runs.count; i++) {
    if (!strstr(runs.items[i], PLACEHOLDER))
      misuse(job, call, "--run needs " PLACEHOLDER " where the binary goes");
    PUSH(job, race.workloads,
         {runs.items[i], companion(job, call, "prepare", i, runs.count),
          companion(job, call, "client", i, runs.count)});
  }
  return race_run(job, &race);
}

static Times recall(Job *job, Call *call) {
  if (call->operand_count || flag_given(call, "run"))
    misuse(job, call, "--times runs nothing, and so takes no binary and no --run");
  protect_input(job, call, call->options.times);
  File file = file_read(job, call->options.times);
  return times_read(job, &file);
}

// ---- Results ----

static double percent(double ratio) {
  return 100 * (ratio - 1);
}

static void add_speedup(Job *job, Text *text, const Times *times, const Speedup *speedup) {
  const char *interval =
      isfinite(speedup->high)
          ? formatted(job, "%+.1f to %+.1f%%", percent(speedup->low), percent(speedup->high))
          : "needs 2 samples";
  text_add(job, text, "  %+7.1f%%  %-18s  %s", percent(speedup->ratio), interval,
           speedup_verdict(speedup));
  for (uint32_t workload = 0; times->workload_count > 1 && workload < times->workload_count;
       workload++)
    text_add(job, text, "%s%+.1f%%", workload ? ", " : "; by workload ",
             percent(speedup->by_workload[workload]));
}

static const char *as_table(Job *job, const Times *times, const Speedup *speedups) {
  int width = (int)strlen("build");
  FOR_EACH (build, times->builds)
    width = MAX(width, (int)strlen(build->name));
  Text text = {0};
  text_add(job, &text, "%-*s  %8s  %8s  %s\n", width, "build", "seconds", "speed-up",
           "95% interval");
  for (uint32_t i = 0; i < times->builds.count; i++) {
    text_add(job, &text, "%-*s  %8.3f", width, printable(job, times->builds.items[i].name),
             speedups[i].seconds);
    if (i > 0)
      add_speedup(job, &text, times, &speedups[i]);
    text_add(job, &text, "\n");
  }
  if (speedups[0].least < speedups[0].low)
    text_add(
        job, &text,
        "The control is off by more than chance, so a difference must be larger by as much.\n");
  if (speedups[0].seconds < SHORT_RUN)
    text_add(job, &text, "These runs are so short that they mostly time the program's start.\n");
  return text.items;
}

static void add_json_speedup(Job *job, Text *text, const Times *times, const Speedup *speedup) {
  const char *interval = isfinite(speedup->high)
                             ? formatted(job, "[%.9g, %.9g]", speedup->low, speedup->high)
                             : "null";
  text_add(job, text,
           "\"speedup\": %.9g, \"interval\": %s, \"verdict\": \"%s\", \"by_workload\": [",
           speedup->ratio, interval, speedup_verdict(speedup));
  for (uint32_t workload = 0; workload < times->workload_count; workload++)
    text_add(job, text, "%s%.9g", workload ? ", " : "", speedup->by_workload[workload]);
  text_add(job, text, "]");
}

static const char *as_json(Job *job, const Times *times, const Speedup *speedups) {
  Text text = {0};
  text_add(job, &text, "{\"format\": \"pgoco-comparison\", \"version\": 1, \"builds\": [");
  for (uint32_t i = 0; i < times->builds.count; i++) {
    text_add(job, &text, "%s\n  {%s,\n   ", i ? "," : "",
             times_members(job, times, &times->builds.items[i]));
    add_json_speedup(job, &text, times, &speedups[i]);
    text_add(job, &text, "}");
  }
  text_add(job, &text, "]}\n");
  return text.items;
}

static void require_speedup(Job *job, const Times *times, const Speedup *speedups, double least) {
  for (uint32_t i = 1; i < times->builds.count; i++)
    if (!times->builds.items[i].is_control && percent(speedups[i].least) < least)
      job_fail(job, "the speed-up of %s may be as little as %+.1f%%, and --min-speedup is %g",
               times->builds.items[i].name, percent(speedups[i].least), least);
}

static void run(Job *job, Call *call) {
  if (has_output_file(call))
    file_require_writable(job, call->options.output);
  Times times = *call->options.times ? recall(job, call) : measure(job, call);
  const Speedup *speedups = speedups_of(job, &times);
  emit(job, call, (call->options.json ? as_json : as_table)(job, &times, speedups));
  require_speedup(job, &times, speedups, call->options.min_speedup);
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .operands = "OLD NEW...",
    .summary = "time builds against each other, and tell which is faster",
    .details = "For example: pgoco compare --run '{} bench.js' old/vm new/vm\n"
               "The builds take shuffled turns on one core, with OLD a second time as a control.\n"
               "It fails if a run fails, or if the builds print different things.\n",
    .scope = FOR_COMPARE,
    .most_operands = UINT32_MAX,
    .run = run};
