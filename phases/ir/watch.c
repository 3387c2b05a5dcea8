// clang -O2 -fpass-plugin=libpgoco.so -mllvm -pgoco-phases=fast -mllvm -pgoco-pass-log=FILE
//
// LLVM runs a whole row of function and loop passes on one function before it turns to the next;
// this file calls that row a stay. Passes are vetoed only within stays, and only once a profile
// has been counted or read: it matches a function by a hash of the blocks that it has at that
// point. A second profile that the plugin counts is the exception, since both of its builds skip
// alike.
#include "phases/ir/watch.h"

#include "phases/ir/needs.h"
#include "phases/ir/recorder.h"
#include "phases/predictors.h"
#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/settings.h"
#include "plugin/visit.h"
#include "support/map.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

// A pass is skipped if it is less likely than this to change the function.
static const double SKIP_THRESHOLD = 0.09, FAST_THRESHOLD = 0.22;

// What was settled for a function when it was last simplified.
typedef struct Verdict {
  uint32_t level;
  bool may_skip;
  double threshold; // for skipping; 0 if the function's options ask for none
  bool is_auto;
  bool is_settled; // the passes of this stay have all run on this very code before
} Verdict;

typedef struct Stay {
  LLVMValueRef function; // null between stays
  History history;
  bool is_in_loop; // the latest pass was a loop pass
  bool has_verdict;
  Verdict verdict;
  bool has_looked, changed_since_look;
  FunctionFeatures features;
} Stay;

struct PassWatch {
  Job *job;
  const char *settings;
  const char *log_path;
  bool skips, predicts_levels; // some function of the module
  bool is_idle, has_failed;
  uint32_t top_level; // the command line's; 0 outside a stock pipeline
  bool is_past_first_profile, awaits_late_profile, is_past_profile;
  bool reads_profile, is_thin_link, suits_auto;
  bool has_foreign_profile; // a second one, counted without the plugin and so with every pass
  bool has_inlined;         // in the present call cycle

  LLVMModuleRef module; // null until the first event
  Recorder *recorder;
  ChangePredictor changes;
  LevelPredictor levels;
  ProfileScale scale;
  Map pass_indices, verdict_indices;
  LIST(Verdict) verdicts;
  Stay stay;

  // The call in hand.
  const PassEvent *event;
  bool changed, is_allowed;
};

// ---- Verdicts ----

static bool skips(const Options *options) {
  return options->phases == PHASES_FAST || options->phases == PHASES_SKIP;
}

static bool lowers(const Options *options) {
  return options->phases == PHASES_FAST || options->phases == PHASES_LEVELS;
}

static double threshold_of(const Options *options) {
  if (!skips(options))
    return 0;
  if (options->threshold > 0)
    return options->threshold;
  return options->phases == PHASES_SKIP ? SKIP_THRESHOLD : FAST_THRESHOLD;
}

// `auto` stands back from a pass log, and from a search for the step that broke a program.
static Options as_they_apply(const PassWatch *watch, Options options) {
  bool is_watched = *watch->log_path || options.until;
  if (!options.enable || (options.phases == PHASES_AUTO && (!watch->suits_auto || is_watched)))
    options.phases = PHASES_OFF;
  return options;
}

static void look(Job *job, PassWatch *watch) {
  Stay *stay = &watch->stay;
  stay->features = function_features(stay->function);
  stay->has_looked = true;
  stay->changed_since_look = false;
  if (watch->skips)
    change_predictor_look(&watch->changes, stay->features.of);
  if (watch->recorder)
    record_look(job, watch->recorder, stay->function, &stay->features);
}

// Programs rely on simplification: for tail calls, for the sizes that _FORTIFY_SOURCE checks, and
// to drop calls that must not stay. So `auto` spares only its repetition in a ThinLTO link, and the
// vectorising and unrolling of the last stay.
static Verdict judge_cautiously(Job *job, PassWatch *watch, const Options *options, bool is_last) {
  if ((!is_last && !watch->is_thin_link) ||
      function_need(job, watch->stay.function, options, watch->scale) == NEED_ALL)
    return (Verdict){HIGHEST_LEVEL, .is_auto = true};
  return (Verdict){LOWEST_LEVEL, .is_auto = true, .is_settled = !is_last && !watch->has_inlined};
}

static Verdict judge(Job *job, PassWatch *watch, bool is_last) {
  Stay *stay = &watch->stay;
  JobMark mark = job_mark(job);
  Options options = as_they_apply(watch, function_options(job, stay->function, watch->settings));
  if (options.phases == PHASES_AUTO) {
    Verdict verdict = judge_cautiously(job, watch, &options, is_last);
    job_release(job, mark);
    return verdict;
  }
  Need need = function_need(job, stay->function, &options, watch->scale);
  job_release(job, mark);
  Verdict verdict = {HIGHEST_LEVEL, need != NEED_ALL, threshold_of(&options)};
  if (need == NEED_ALL || !lowers(&options))
    return verdict;
  if (options.level || need == NEED_LITTLE) {
    verdict.level = options.level ? options.level : LOWEST_LEVEL;
  } else if (watch->predicts_levels) {
    look(job, watch);
    verdict.level = predict_level(&watch->levels, stay->features.of);
  }
  return verdict;
}

// The level model has only seen functions as the inliner leaves them, so the last stay keeps the
// verdict of the one before.
static Verdict verdict_for(Job *job, PassWatch *watch, uint32_t first_pass) {
  uint32_t index = map_intern(job, &watch->verdict_indices, name_key(watch->stay.function),
                              watch->verdicts.count);
  bool is_last = first_pass == PASS_FLOAT2INT;
  if (index == watch->verdicts.count)
    PUSH(job, watch->verdicts, judge(job, watch, is_last));
  else if (!is_last || watch->verdicts.items[index].is_auto)
    watch->verdicts.items[index] = judge(job, watch, is_last);
  return watch->verdicts.items[index];
}

// ---- Vetoes ----

static bool is_likely_idle(Job *job, PassWatch *watch, uint32_t pass) {
  Stay *stay = &watch->stay;
  const KnownPass *known = known_pass(pass);
  if (!stay->has_looked || (known->is_checkpoint && stay->changed_since_look))
    look(job, watch);
  Clues clues;
  history_clues(&stay->history, pass, &clues);
  if (watch->recorder)
    record_question(job, watch->recorder, stay->function, &clues);
  return watch->skips && change_probability(&watch->changes, &clues) <
                             known->threshold_scale * stay->verdict.threshold;
}

static bool is_vetoed(Job *job, PassWatch *watch, uint32_t pass) {
  Stay *stay = &watch->stay;
  const KnownPass *known = known_pass(pass);
  if (!watch->is_past_profile || (known->level == LOWEST_LEVEL && known->threshold_scale == 0))
    return false;
  if (!stay->has_verdict)
    stay->verdict = verdict_for(job, watch, pass);
  stay->has_verdict = true;
  if (stay->verdict.level < MIN(known->level, watch->top_level) || stay->verdict.is_settled)
    return true;
  return known->threshold_scale > 0 && stay->verdict.may_skip &&
         (watch->skips || watch->recorder) && is_likely_idle(job, watch, pass);
}

// ---- Events ----

static void heed(PassWatch *watch, Options options) {
  watch->skips |= skips(&options);
  watch->predicts_levels |= lowers(&options) && !options.level;
  watch->is_idle &= !skips(&options) && !lowers(&options) && options.phases != PHASES_AUTO;
}

// An LTO link splits them, into parts that have never been simplified.
static bool has_coroutines(LLVMModuleRef module) {
  return LLVMGetNamedFunction(module, "llvm.coro.begin") != NULL;
}

// In an LTO link the options come with the functions.
static void read_requests(Job *job, PassWatch *watch) {
  JobMark mark = job_mark(job);
  watch->is_idle = !*watch->log_path;
  watch->suits_auto = watch->top_level && !watch->has_foreign_profile &&
                      (watch->reads_profile || has_profile(watch->module)) &&
                      target_of_module(watch->module) != ON_OTHERS &&
                      !has_coroutines(watch->module);
  SettingsList list = module_settings(job, watch->module, watch->settings);
  FOR_EACH (settings, list)
    heed(watch, as_they_apply(watch, options_parse(job, FOR_BUILD, *settings)));
  job_release(job, mark);
}

static void start(Job *job, PassWatch *watch) {
  const PassEvent *event = watch->event;
  watch->module = event->module ? event->module : LLVMGetGlobalParent(event->functions[0]);
  read_requests(job, watch);
  if (*watch->log_path)
    watch->recorder = recorder_new(job, watch->log_path, watch->module);
  if (watch->skips) {
    Model model = model_shipped(job, "pass-changes");
    watch->changes = change_predictor_load(job, &model, function_feature_name);
  }
  if (watch->predicts_levels) {
    Model model = model_shipped(job, "function-levels");
    watch->levels = level_predictor_load(job, &model, function_feature_name);
  }
}

// Returns the pass's number among the known ones.
static uint32_t follow(Job *job, PassWatch *watch) {
  const PassEvent *event = watch->event;
  if (!watch->module)
    start(job, watch);
  if (event->unit != ON_FUNCTION && event->unit != ON_LOOP) {
    watch->stay.function = NULL;
  } else if (event->functions[0] != watch->stay.function) {
    watch->stay = (Stay){event->functions[0]};
    history_add(&watch->stay.history, PASS_INLINE, watch->has_inlined);
  }
  watch->stay.is_in_loop = event->unit == ON_LOOP;
  if (!event->pass)
    return PASS_UNKNOWN;
  uint32_t pass = map_get(&watch->pass_indices, (uintptr_t)event->pass);
  return pass != NONE ? pass
                      : map_intern(job, &watch->pass_indices, (uintptr_t)event->pass,
                                   known_pass_index(event->pass));
}

static void note_stage(Job *job, PassWatch *watch, uint32_t pass) {
  if (pass == PASS_INLINE || watch->event->unit == ON_MODULE)
    watch->has_inlined = pass == PASS_INLINE && watch->changed;
  // The first profile is done with when function-attrs runs; a context-sensitive one comes later.
  if (pass == PASS_FUNCTION_ATTRS)
    watch->is_past_first_profile = true;
  if (watch->is_past_first_profile && (pass == PASS_PROFILE_GEN || pass == PASS_PROFILE_USE))
    watch->awaits_late_profile = false;
  if (!watch->is_past_profile && watch->is_past_first_profile && !watch->awaits_late_profile &&
      watch->top_level) {
    watch->is_past_profile = true;
    watch->scale = profile_scale(job, watch->module);
  }
}

// A skipped pass goes down in the history as one that changed nothing, which is what was predicted.
static void note_result(Job *job, PassWatch *watch, uint32_t pass, PassResult result) {
  if (!watch->event->pass)
    return;
  if (watch->stay.function) {
    history_add(&watch->stay.history, pass, result == PASS_CHANGED);
    watch->stay.changed_since_look |= result == PASS_CHANGED;
  } else {
    note_stage(job, watch, pass);
  }
  if (watch->recorder)
    record_pass(job, watch->recorder, watch->event, result);
}

static void before_pass(Job *job, void *context) {
  PassWatch *watch = context;
  uint32_t pass = follow(job, watch);
  watch->is_allowed = !watch->stay.function || !is_vetoed(job, watch, pass);
  if (!watch->is_allowed)
    note_result(job, watch, pass, PASS_SKIPPED);
}

static void after_pass(Job *job, void *context) {
  PassWatch *watch = context;
  note_result(job, watch, follow(job, watch), watch->changed ? PASS_CHANGED : PASS_UNCHANGED);
}

static void handle(PassWatch *watch, void (*work)(Job *, void *), const PassEvent *event) {
  PgocoError error;
  watch->event = event;
  if (watch->has_failed || event->unit == ON_WHAT_IS_GONE ||
      job_resume(watch->job, work, watch, &error))
    return;
  watch->has_failed = true;
  char message[sizeof error.message + 16];
  snprintf(message, sizeof message, "pgoco: %s", error.message);
  shim_error(watch->module, message);
}

bool watch_allows(PassWatch *watch, const PassEvent *event) {
  watch->is_allowed = true;
  handle(watch, before_pass, event);
  return watch->is_allowed;
}

void watch_saw(PassWatch *watch, const PassEvent *event, bool changed) {
  watch->changed = changed;
  LLVMValueRef current = watch->stay.function;
  // A pass that has deleted a loop has changed the current function.
  bool took_loop =
      event->unit == ON_WHAT_IS_GONE && current && event->pass && watch->stay.is_in_loop;
  handle(watch, after_pass,
         took_loop ? &(PassEvent){event->pass, ON_LOOP, NULL, &current, 1} : event);
}

// A context-sensitive profile is counted or read only in the last pipeline.
void watch_preview(PassWatch *watch, PipelinePoint point) {
  if (point.place != PIPELINE_END)
    return;
  watch->top_level = point.level;
  watch->is_thin_link = point.is_thin_link;
  watch->reads_profile = point.has_first_profile;
  watch->has_foreign_profile = point.has_late_profile && !point.owns_late_profile;
  watch->awaits_late_profile = watch->has_foreign_profile && !point.precedes_link;
}

bool watch_is_idle(const PassWatch *watch) {
  return watch->is_idle;
}

// ---- Beginning and end ----

typedef struct Request {
  const char *settings;
  PassWatch *watch;
} Request;

static void read_request(Job *job, void *context) {
  Request *request = context;
  Options options = options_parse(job, FOR_BUILD, request->settings);
  PassWatch watch = {.job = job,
                     .settings = string_copy(job, request->settings, strlen(request->settings)),
                     .log_path = options.enable ? options.pass_log : ""};
  request->watch = COPY(job, PassWatch, &watch, 1);
}

// A bad option is reported by the pipeline's first hook.
PassWatch *watch_begin(const char *settings) {
  Request request = {settings};
  Job *job = job_open();
  if (job && !job_resume(job, read_request, &request, NULL))
    job_close(job);
  return request.watch;
}

static void save_log(Job *job, void *recorder) {
  recorder_save(job, recorder);
}

// The module, and with it the compiler's diagnostics, may be gone by now.
void watch_end(PassWatch *watch) {
  PgocoError error;
  if (watch->recorder && !watch->has_failed &&
      !job_resume(watch->job, save_log, watch->recorder, &error))
    fprintf(stderr, "pgoco: %s\n", error.message);
  job_close(watch->job);
}
