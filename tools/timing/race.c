#include "timing/race.h"

#include "output.h"
#include "support/random.h"
#include "support/ranking.h"

#include <unistd.h>

typedef struct Runner {
  const Race *race;
  Times times;
  uint64_t *outputs; // of the baseline, for each workload
  uint32_t *turns;   // the order of the builds
  Random random;
} Runner;

// The control runs the baseline's binaries.
static const char *binary_of(const Runner *runner, uint32_t build, uint32_t sample) {
  uint64_t links = runner->race->options->links;
  uint64_t first = runner->times.builds.items[build].is_control ? 0 : build * links;
  return runner->race->binaries.items[first + sample % links];
}

// A file's path is made absolute, so that the shell does not search for it and a command may change
// folders.
static Run run_on(Job *job, const Race *race, uint32_t workload, const char *binary) {
  const char *path = access(binary, F_OK) == 0 ? absolute_path(job, binary) : binary;
  return run_once(job, &race->workloads.items[workload], path, race->options);
}

static _Noreturn void refuse_output(Job *job, const Runner *runner, uint32_t workload,
                                    const char *binary) {
  const Race *race = runner->race;
  const char *baseline = race->binaries.items[0];
  const char *command = race->workloads.items[workload].run;
  if (binary == baseline ||
      run_on(job, race, workload, baseline).output != runner->outputs[workload])
    job_fail(job,
             "the output of %s varies from run to run; make it repeat, or add "
             "--same-output=false: %s",
             baseline, command);
  job_fail(job, "%s and %s differ in their output: %s", baseline, binary, command);
}

// Interference only ever adds time, so a sample keeps its least.
static void take_turns(Job *job, Runner *runner, uint32_t sample, uint32_t workload) {
  Times *times = &runner->times;
  random_shuffle(&runner->random, runner->turns, times->builds.count);
  for (const uint32_t *build = runner->turns; build < runner->turns + times->builds.count;
       build++) {
    const char *binary = binary_of(runner, *build, sample);
    Run run = run_on(job, runner->race, workload, binary);
    if (runner->race->options->same_output && run.output != runner->outputs[workload])
      refuse_output(job, runner, workload, binary);
    double *least = &times->builds.items[*build].seconds[sample * times->workload_count + workload];
    *least = *least > 0 ? MIN(*least, run.seconds) : run.seconds;
  }
}

static Times empty_times(Job *job, const Race *race) {
  const Options *options = race->options;
  Times times = {.sample_count =
                     (uint32_t)(options->links > 1 ? options->links : options->sample_count),
                 .workload_count = race->workloads.count};
  for (uint64_t first = 0; first < race->binaries.count; first += options->links)
    PUSH(job, times.builds, {race->binaries.items[first]});
  if (options->control)
    PUSH(job, times.builds, {"control", .is_control = true});
  FOR_EACH (build, times.builds)
    build->seconds = NEW(job, double, (size_t)times.sample_count *times.workload_count);
  return times;
}

// The line is wiped by whatever is printed next, since the cursor goes back to its start.
static void show_progress(Job *job, const char *words) {
  if (isatty(STDERR_FILENO))
    print_to(job, stderr, formatted(job, "\033[K%s\r", words));
}

// The rounds of a sample lie far apart, so that one spell of noise cannot spoil them all.
Times race_run(Job *job, const Race *race) {
  Runner runner = {race, empty_times(job, race), NEW(job, uint64_t, race->workloads.count)};
  runner.turns = identity_order(job, runner.times.builds.count);
  for (uint32_t workload = 0; workload < race->workloads.count; workload++)
    runner.outputs[workload] = run_on(job, race, workload, race->binaries.items[0]).output;
  uint32_t samples = runner.times.sample_count;
  uint32_t passes = (uint32_t)race->options->rounds * samples;
  for (uint32_t pass = 0; pass < passes; pass++) {
    show_progress(job, formatted(job, "timing: %u of %u", pass + 1, passes));
    for (uint32_t workload = 0; workload < race->workloads.count; workload++)
      take_turns(job, &runner, pass % samples, workload);
  }
  show_progress(job, "");
  return runner.times;
}
