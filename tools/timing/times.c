#include "timing/times.h"

#include "formats/json.h"
#include "support/text.h"

static const double LEAST_SECONDS = 1e-12;
static const double MOST_SECONDS = 1e12;

// The first build sets the shape.
static void require_length(Job *job, json_object *array, uint32_t *expected, const char *unit) {
  uint32_t length = json_length(job, array, formatted(job, "the list of %s", unit));
  if (!length)
    job_fail(job, "it has no %s", unit);
  if (*expected && length != *expected)
    job_fail(job, "it has %u %s, and not %u as before", length, unit, *expected);
  *expected = length;
}

static double *read_seconds(Job *job, Times *times, json_object *samples) {
  LIST(double) seconds = {0};
  require_length(job, samples, &times->sample_count, "samples");
  for (uint32_t sample = 0; sample < times->sample_count; sample++) {
    json_object *row = json_object_array_get_idx(samples, sample);
    require_length(job, row, &times->workload_count, "workloads");
    for (uint32_t workload = 0; workload < times->workload_count; workload++) {
      double time =
          json_real(job, json_object_array_get_idx(row, workload), "a time", MOST_SECONDS);
      if (time < LEAST_SECONDS)
        job_fail(job, "a time is zero");
      PUSH(job, seconds, time);
    }
  }
  return seconds.items;
}

Times times_read(Job *job, const File *file) {
  json_object *builds = json_member(job, json_read(job, file), "builds");
  uint32_t count = json_length(job, builds, "\"builds\"");
  if (count < 2)
    job_fail(job, "it needs two builds or more");
  Times times = {0};
  for (uint32_t i = 0; i < count; i++) {
    job_set_subject(job, formatted(job, "%s: build %u", file->path, i + 1));
    json_object *build = json_object_array_get_idx(builds, i);
    json_require_object(job, build, "it");
    const char *name = json_object_get_string(json_object_object_get(build, "name"));
    PUSH(job, times.builds,
         {name ? name : formatted(job, "build %u", i + 1),
          json_object_get_boolean(json_object_object_get(build, "control")),
          read_seconds(job, &times, json_member(job, build, "seconds"))});
  }
  job_set_subject(job, NULL);
  return times;
}

const char *times_members(Job *job, const Times *times, const TimedBuild *build) {
  Text text = {0};
  text_add(job, &text, "\"name\": %s, \"control\": %s, \"seconds\": [[",
           json_text(job, build->name), build->is_control ? "true" : "false");
  for (uint32_t at = 0; at < times->sample_count * times->workload_count; at++) {
    const char *separator = at % times->workload_count ? ", " : "], [";
    text_add(job, &text, "%s%.9g", at ? separator : "", build->seconds[at]);
  }
  text_add(job, &text, "]]");
  return text.items;
}
