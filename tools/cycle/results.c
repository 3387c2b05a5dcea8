#include "cycle/results.h"

#include "output.h"
#include "support/text.h"
#include "verdict.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Result {
  const char *path;
  const Options *options;
  uint32_t ran, stale, laid_out; // functions
  bool has_counters, passes;
  PgocoError fault;
} Result;

static void examine(Job *job, void *context) {
  Result *result = context;
  File file = file_read(job, result->path);
  Binary binary = binary_read(job, &file);
  Summary summary = summary_of(job, &binary);
  result->ran = summary.ran.functions.count;
  result->stale = count_outcome(&binary, OUTCOME_STALE);
  result->laid_out = count_outcome(&binary, OUTCOME_LAID_OUT);
  result->has_counters = binary.has_counters;
  require_optimised(job, &summary, result->options);
}

// From the current folder if it lies there. Null if the build has removed it.
static const char *shown_path(Job *job, const char *path) {
  char *real = realpath(path, NEW(job, char, PATH_MAX));
  struct stat status;
  if (!real || stat(real, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  const char *folder = absolute_path(job, "");
  return strncmp(real, folder, strlen(folder)) == 0 ? real + strlen(folder) : real;
}

// Of two with as many functions, the one that is not stale is the one that was trained.
static uint32_t weight(const Result *result) {
  return 2 * result->ran + result->stale;
}

static int compare_results(const void *left, const void *right) {
  const Result *a = left;
  const Result *b = right;
  return weight(a) != weight(b) ? (weight(a) < weight(b) ? 1 : -1) : strcmp(a->path, b->path);
}

static const char *line_of(Job *job, const Result *result) {
  const char *path = printable(job, result->path);
  if (!result->passes)
    return formatted(job, "%s: not optimised, or not trained; 'pgoco check' says why\n", path);
  return formatted(job, "%s: passes the check; laid out %u of the %u function%s that ran\n", path,
                   result->laid_out, result->ran, plural(result->ran));
}

void check_results(Job *job, ProductList products, const Options *options) {
  LIST(Result) results = {0};
  FOR_EACH (product, products) {
    Result result = {product->is_linked ? shown_path(job, product->path) : NULL, options};
    if (!result.path)
      continue;
    result.passes = job_run(examine, &result, &result.fault);
    if (result.has_counters)
      job_fail(job,
               "%s still has counters, which slow it; make --clean remove every object and "
               "archive",
               result.path);
    PUSH(job, results, result);
  }
  if (!results.count) {
    warn(job, "not checked",
         "the build left no binary where it linked it; run 'pgoco check' on yours");
    return;
  }
  qsort(results.items, results.count, sizeof(Result), compare_results);
  if (!results.items[0].passes)
    job_fail(job, "%s fails the check: %s", results.items[0].path, results.items[0].fault.message);
  FOR_EACH (result, results)
    print_to(job, stdout, line_of(job, result));
}
