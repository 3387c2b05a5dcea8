// How the features of the largest functions move along their aligned pipelines.
#include "phases/line_up.h"
#include "plots/passes.h"
#include "support/ranking.h"

#include <string.h>

// Alignment is quadratic, so a function with more runs than MOST_RUNS is left out.
enum { USUAL_FUNCTIONS = 5, MOST_FUNCTIONS = 7, MOST_RUNS = 2000, WIDTH = 900, HEIGHT = 110 };

static const char *const SHOWN[] = {"instructions", "blocks", "switch",    "calls_of_definitions",
                                    "load",         "store",  "loop_depth"};

typedef struct Courses {
  const PassLog *log;
  const LoggedFunction *functions[MOST_FUNCTIONS];
  uint32_t count;
  Alignment alignment;
} Courses;

static uint32_t feature_named(Job *job, const PassLog *log, const char *name) {
  for (uint32_t i = 0; i < log->features.count; i++)
    if (strcmp(log->features.items[i], name) == 0)
      return i;
  job_fail(job, "the log lacks the feature '%s'", name);
}

static Courses largest_functions(Job *job, const PassLog *log, uint64_t most) {
  uint32_t size = feature_named(job, log, "instructions");
  Ranking ranking = {0};
  for (uint32_t i = 0; i < log->functions.count; i++) {
    const LoggedFunction *function = &log->functions.items[i];
    if (function->runs.count && function->runs.count <= MOST_RUNS)
      PUSH(job, ranking, {function->runs.items[0].features[size], i});
  }
  if (!ranking.count)
    job_fail(job, "there is nothing to draw: no function has from 1 to %d passes", MOST_RUNS);
  ranking_sort(&ranking);
  Courses courses = {log, .count = (uint32_t)MIN(MIN(most, MOST_FUNCTIONS), ranking.count)};
  IndexList passes[MOST_FUNCTIONS] = {0};
  for (uint32_t i = 0; i < courses.count; i++) {
    courses.functions[i] = &log->functions.items[ranking.items[i].index];
    FOR_EACH (run, courses.functions[i]->runs)
      PUSH(job, passes[i], run->pass);
  }
  courses.alignment = align_sequences(job, passes, courses.count);
  return courses;
}

// Each step has a mark that names its pass.
static void draw_course(Job *job, const Chart *chart, const Courses *courses, uint32_t which,
                        uint32_t feature) {
  const LoggedFunction *function = courses->functions[which];
  PointList line = {0};
  for (uint32_t i = 0; i < function->runs.count; i++) {
    const PassRun *run = &function->runs.items[i];
    Point point = {courses->alignment.places[which][i] + 1, run->features[feature]};
    double before = i ? run[-1].features[feature] : point.y;
    if (point.y != before) {
      PUSH(job, line, {point.x, before});
      Point pixel = chart_pixel(chart, point);
      figure_rectangle(chart->figure, (Box){pixel.x - 2, pixel.y - 2, 4, 4}, series_colour(which),
                       formatted(job, "%s: %.0f to %.0f", courses->log->passes.items[run->pass],
                                 before, point.y));
    }
    if (point.y != before || i == 0 || i + 1 == function->runs.count)
      PUSH(job, line, point);
  }
  chart_line(chart, line.items, line.count, series_colour(which));
}

static void draw_feature(Job *job, Figure *figure, Box box, const Courses *courses,
                         const char *name) {
  uint32_t feature = feature_named(job, courses->log, name);
  double highest = 1;
  for (uint32_t i = 0; i < courses->count; i++)
    FOR_EACH (run, courses->functions[i]->runs)
      highest = MAX(highest, run->features[feature]);
  Chart chart = chart_new(figure, box, name,
                          (Axis){NULL, 0, courses->alignment.columns.count, .is_whole = true},
                          (Axis){NULL, 0, 1.05 * highest, .is_whole = true});
  for (uint32_t i = 0; i < courses->count; i++)
    draw_course(job, &chart, courses, i, feature);
}

const char *draw_pass_features(Job *job, const PassLog *log, const Options *options) {
  Courses courses = largest_functions(job, log, options->top ? options->top : USUAL_FUNCTIONS);
  const char *names[MOST_FUNCTIONS];
  for (uint32_t i = 0; i < courses.count; i++)
    names[i] = courses.functions[i]->name;
  double top = FIGURE_TITLE_HEIGHT + (18.0 * courses.count) + CHART_ABOVE;
  double pitch = HEIGHT + (2 * CHART_ABOVE);
  Figure figure = figure_new(job, CHART_LEFT + WIDTH + 30, top + (pitch * COUNT_OF(SHOWN)),
                             "Features after each pass of the aligned pipelines");
  figure_legend(&figure, (Point){CHART_LEFT, FIGURE_TITLE_HEIGHT}, names, courses.count);
  for (uint32_t i = 0; i < COUNT_OF(SHOWN); i++)
    draw_feature(job, &figure, (Box){CHART_LEFT, top + (pitch * i), WIDTH, HEIGHT}, &courses,
                 SHOWN[i]);
  return figure_finish(&figure);
}
