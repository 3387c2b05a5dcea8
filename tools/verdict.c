#include "verdict.h"

// The compiler makes a few functions that no profile knows, so only many of those prove anything.
static void require_fresh_profile(Job *job, const Binary *binary, double max_stale) {
  uint32_t stale = count_outcome(binary, OUTCOME_STALE);
  uint32_t unprofiled = count_outcome(binary, OUTCOME_UNPROFILED);
  uint32_t all = binary->records.count;
  uint32_t unfit = stale + (2 * unprofiled >= all ? unprofiled : 0);
  if (100.0 * unfit <= max_stale * all)
    return;
  if (unfit - stale > stale)
    job_fail(job, "the profile lacks %u of its %u functions: %s", unprofiled, all, NEVER_TRAINED);
  job_fail(job, "its profile is stale: it does not fit %u of %u functions; train again", unfit,
           all);
}

// A program in which LLVM's layout could not be bettered passes.
static void require_layout(Job *job, const Binary *binary) {
  if (count_outcome(binary, OUTCOME_LAID_OUT))
    return;
  if (count_outcome(binary, OUTCOME_FAILED))
    job_fail(job, "nothing was laid out: each function that needed it passed a limit, or its plan "
                  "was rejected; -Rpass-missed=pgoco says why");
  if (!count_outcome(binary, OUTCOME_KEPT))
    job_fail(job, "every function that ran is exempt; narrow -pgoco-skip, or drop the attributes "
                  "pgoco-skip and optnone");
  if (!binary->manifests.count)
    job_fail(job, "nothing was laid out, and the release that built it did not record why; build "
                  "it again");
}

void require_optimised(Job *job, const Summary *summary, const Options *options) {
  const Binary *binary = summary->binary;
  if (summary->steps.items[STEP_ADDRESS_TABLE].functions && !binary->has_relro)
    job_fail(job, "it has no RELRO segment, so a dispatch's table of addresses is writable; link "
                  "with -z relro, or else drop -pgoco-relro and empty any ThinLTO cache");
  require_records(job, binary);
  if (has_note(binary, MODULE_AWAITS_LINK))
    job_fail(job, "%s", LINK_LACKED_PLUGIN);
  require_fresh_profile(job, binary, options->max_stale);
  require_layout(job, binary);
  Coverage coverage = summary->coverage;
  if (coverage.measure && coverage.percent < options->min_share)
    job_fail(job,
             "only about %.1f%% of %s had the plugin; compile every file with --config=pgoco.cfg, "
             "or lower --min-share from %g",
             coverage.percent, coverage.measure, options->min_share);
  if (optimised_heat(summary) < options->min_heat)
    job_fail(job,
             "only %.1f%% of the heat was optimised, and --min-heat is %g; 'pgoco report' tells "
             "what to do about the rest",
             optimised_heat(summary), options->min_heat);
}

typedef struct Case {
  const Summary *summary;
  const Options *options;
} Case;

static void judge(Job *job, void *context) {
  const Case *given = context;
  require_optimised(job, given->summary, given->options);
}

const char *failure_of(Job *job, const Summary *summary, const Options *options) {
  PgocoError *error = NEW(job, PgocoError, 1);
  return job_run(judge, &(Case){summary, options}, error) ? NULL : error->message;
}
