// Writes docs/options.md from the tables of options and steps. A test keeps the two the same.
#include "help.h"
#include "options/steps.h"

// The scopes that are not commands of the tool.
static const struct {
  Scope scope;
  const char *name;
} PLACES[] = {
    {FOR_BUILD, "build"},
    {FOR_BBREORDER, "pgo-co-bbreorder"},
    {FOR_FUNCORDER, "pgo-co-funcorder"},
    {FOR_PHASES, "pgo-co-phases"},
    {FOR_PREDICT, "pgo-co-predict"},
    {FOR_LIBRARY, "pgoco_order_blocks"},
    {FOR_ORDER_LIBRARY, "pgoco_order_functions"},
};

static const char INTRODUCTION[] =
    "# Options\n\n"
    "<!-- Written by `pgoco --reference` from options/options.def and plugin/steps.def. -->\n\n"
    "An option has one name wherever it is accepted. An unknown name or value is an error that\n"
    "lists the valid ones.\n\n"
    "| where | how to write it |\n| --- | --- |\n"
    "| build | `clang -mllvm -pgoco-NAME=VALUE`; see [build systems](builds.md#options) |\n"
    "| a `pgo-co-` pass | `opt -passes='PASS<NAME=VALUE;NAME=VALUE>'` |\n"
    "| a function of the C API | `\"NAME=VALUE;NAME=VALUE\"` |\n"
    "| a command | `pgoco COMMAND --NAME VALUE` |\n";

static const char *places_of(Job *job, const Option *option) {
  Text places = {0};
  unsigned named = 0;
  for (uint32_t i = 0; i < COUNT_OF(PLACES); i++) {
    named |= PLACES[i].scope;
    if (option->scopes & PLACES[i].scope)
      text_add(job, &places, "%s%s", places.count ? ", " : "", PLACES[i].name);
  }
  for (uint32_t i = 0; command_at(i); i++) {
    named |= command_at(i)->scope;
    if (option->scopes & command_at(i)->scope)
      text_add(job, &places, "%s%s%s", places.count ? ", " : "",
               command_at(i) == &BUILD_COMMAND ? "pgoco " : "", command_at(i)->name);
  }
  if (option->scopes & ~named)
    job_fail(job, "a scope of the option '%s' has no row in tools/reference.c", option->name);
  return text_string(&places);
}

static const char *values_of(Job *job, const Option *option) {
  switch (option->kind) {
  case OPTION_FLAG:
    return "true, false";
  case OPTION_COUNT:
  case OPTION_REAL:
    return option_range(job, option);
  case OPTION_CHOICE:
    return option->choices == last_step_name ? "end, start, or a [step](#steps)"
                                             : names_joined(job, option->choices, ", ");
  case OPTION_SET:
  case OPTION_TEXT:
    break;
  }
  return option->placeholder;
}

static void add_table(Job *job, Text *text, const char *title, bool for_builds) {
  text_add(job, text,
           "\n## %s\n\n| option | meaning | values | default | where |\n"
           "| --- | --- | --- | --- | --- |\n",
           title);
  for (uint32_t i = 0; option_at(i); i++) {
    const Option *option = option_at(i);
    if (((option->scopes & FOR_BUILD) != 0) == for_builds)
      text_add(job, text, "| `%s` | %s | %s | %s | %s |\n", option->name, option->help,
               values_of(job, option), option->choices ? option->choices(0) : option->fallback,
               places_of(job, option));
  }
}

static const char *limits_of(Job *job, const Step *step) {
  Text limits = {0};
  if (step->targets == ON_X86_64)
    text_add(job, &limits, "is for AArch64");
  for (uint32_t kind = 0; function_kind_name(kind); kind++)
    if (step->avoids >> kind & 1)
      text_add(job, &limits, "%s%s", limits.count ? ", " : "", function_kind_name(kind));
  return text_string(&limits);
}

static void add_steps(Job *job, Text *text) {
  text_add(job, text,
           "\n## Steps\n\nThey run in this order. `off=NAME` turns one off, and "
           "`-Rpass=pgoco-NAME` shows where it fired.\n\n"
           "| step | when | what its remark says | needs | not if the function |\n"
           "| --- | --- | --- | --- | --- |\n");
  for (StepId id = 0; id < STEP_COUNT; id++) {
    const Step *step = step_at(id);
    text_add(job, text, "| `%s` | %s | %s | `%s` | %s |\n", step->name, step->when, step->deed,
             step->setting, limits_of(job, step));
  }
}

const char *step_list(Job *job) {
  Text text = {0};
  Options defaults = options_default();
  for (StepId id = 0; id < STEP_COUNT; id++)
    text_add(job, &text, "%s\t%s\n", step_name(id),
             step_is_on(id, &defaults) ? "default" : "optional");
  return text.items;
}

const char *option_reference(Job *job) {
  Text text = {0};
  text_add(job, &text, "%s", INTRODUCTION);
  add_table(job, &text, "Options of a build", true);
  add_steps(job, &text);
  add_table(job, &text, "Other options", false);
  return text.items;
}
