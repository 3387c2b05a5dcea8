#include "trial.h"

#include "solvers/objectives/objective.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Samples this factor apart reach 2^64 evaluations before there are too many.
static const double SAMPLE_SPACING = 1.1;
enum { MOST_SAMPLES = 512 };

static const double SECONDS_BETWEEN_UPDATES = 0.1;

typedef struct Watch {
  const char *label;
  double start, limit;
  bool on_terminal;
  Sample samples[MOST_SAMPLES];
  uint32_t sample_count;
} Watch;

static double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The newest sample is always the last; it stays only if it is far enough from the one before.
static void keep_sample(Watch *watch, Sample sample) {
  Sample *end = watch->samples + watch->sample_count;
  if (watch->sample_count >= 2 && end[-1].evaluations <= SAMPLE_SPACING * end[-2].evaluations)
    watch->sample_count--;
  watch->samples[watch->sample_count++] = sample;
}

static void show_progress(const Watch *watch, Sample sample) {
  static double next_update = SECONDS_BETWEEN_UPDATES;
  if (watch->start + sample.seconds < next_update)
    return;
  next_update = watch->start + sample.seconds + SECONDS_BETWEEN_UPDATES;
  fprintf(stderr, "\r%s, %.1f s: %.0f\033[K\r", watch->label, sample.seconds, sample.best_score);
}

static void clear_progress(void *unused) {
  (void)unused;
  fputs("\033[K", stderr);
}

static bool observe(void *context, Progress progress) {
  Watch *watch = context;
  if (!isfinite(progress.best_score))
    return true;
  Sample sample = {processor_seconds() - watch->start, (double)progress.evaluations,
                   progress.best_score};
  keep_sample(watch, sample);
  if (watch->on_terminal)
    show_progress(watch, sample);
  return watch->limit == 0 || sample.seconds < watch->limit;
}

Options options_for(const Call *call, const Instance *instance) {
  Options options = call->options;
  if (instance->is_dense && !flag_given(call, "objective"))
    while (objective_at(options.objective) != &THESIS_OBJECTIVE)
      options.objective++;
  return options;
}

Trial run_trial(Job *job, const Instance *instance, Options options, uint32_t run) {
  const Graph *graph = &instance->graph;
  blame_function(job, instance->path, instance->name);
  options.seed += run;
  bool only_time_counts = options.time_limit > 0 && !options.budget;
  uint64_t budget = only_time_counts ? UINT64_MAX : budget_for_search(graph, &options);
  uint32_t *order = NEW(job, uint32_t, graph->node_count);

  JobMark scratch = job_mark(job);
  Watch watch = {.label = formatted(job, "%.30s: %s, run %u", printable(job, instance->name),
                                    solver_name(options.solver), run + 1),
                 .limit = options.time_limit,
                 .on_terminal = isatty(STDERR_FILENO)};
  if (watch.on_terminal)
    job_defer(job, clear_progress, NULL);
  watch.start = processor_seconds();
  Trial trial = {solve_blocks(job, graph, &options, budget, &(Observer){observe, &watch})};
  trial.seconds = processor_seconds() - watch.start;
  trial.solution.order = memcpy(order, trial.solution.order, graph->node_count * sizeof *order);
  job_release(job, scratch);

  trial.trace.items = COPY(job, Sample, watch.samples, watch.sample_count);
  trial.trace.count = trial.trace.capacity = watch.sample_count;
  return trial;
}
