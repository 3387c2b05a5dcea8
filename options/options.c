#include "options/options.h"

#include "options/steps.h"
#include "phases/ordering.h"
#include "phases/predictors.h"
#include "predict/predictor.h"
#include "solvers/blocks/solver.h"
#include "solvers/functions/orderer.h"
#include "solvers/objectives/objective.h"
#include "support/text.h"

#include <string.h>
#include <strings.h>

#define ROW(field, name_, scopes_, kind_, help_, ...)                                              \
  {.name = (name_),                                                                                \
   .scopes = (scopes_),                                                                            \
   .kind = (kind_),                                                                                \
   .help = (help_),                                                                                \
   .offset = offsetof(Options, field),                                                             \
   __VA_ARGS__},

static const Option OPTIONS[] = {
#define FLAG(field, name, scopes, value, help)                                                     \
  ROW(field, name, scopes, OPTION_FLAG, help, .fallback = #value, .placeholder = "true|false")
#define COUNT(field, name, scopes, value, low, high, help)                                         \
  ROW(field, name, scopes, OPTION_COUNT, help, .fallback = #value, .placeholder = "N",             \
      .least = (low), .most = (high))
#define REAL(field, name, scopes, value, low, high, help)                                          \
  ROW(field, name, scopes, OPTION_REAL, help, .fallback = #value, .placeholder = "X",              \
      .least = (low), .most = (high))
#define CHOICE(field, name, scopes, names, help)                                                   \
  ROW(field, name, scopes, OPTION_CHOICE, help, .choices = (names))
#define SET(field, name, scopes, names, help)                                                      \
  ROW(field, name, scopes, OPTION_SET, help, .fallback = "", .placeholder = "NAMES",               \
      .members = (names))
#define TEXT(field, name, scopes, shown, help)                                                     \
  ROW(field, name, scopes, OPTION_TEXT, help, .fallback = "", .placeholder = (shown))
#include "options/options.def"
};

const Option *option_at(uint32_t index) {
  return index < COUNT_OF(OPTIONS) ? &OPTIONS[index] : NULL;
}

const Option *option_named(const char *name, Scope scope) {
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
    if ((option->scopes & scope) && strcasecmp(option->name, name) == 0)
      return option;
  return NULL;
}

Options options_default(void) {
  return (Options){
#define FLAG(field, name, scopes, value, ...) .field = (value),
#define COUNT FLAG
#define REAL FLAG
#define CHOICE(field, ...) .field = 0,
#define SET CHOICE
#define TEXT(field, ...) .field = "",
#include "options/options.def"
  };
}

const char *names_joined(Job *job, NameAt *names, const char *separator) {
  Text list = {0};
  for (uint32_t i = 0; names(i); i++)
    text_add(job, &list, "%s%s", i ? separator : "", names(i));
  return text_string(&list);
}

uint32_t choose_by_name(Job *job, NameAt *names, const char *what, const char *name) {
  for (uint32_t i = 0; names(i); i++)
    if (strcasecmp(names(i), name) == 0)
      return i;
  job_fail(job, "unknown value '%s' for %s; valid values: %s", name, what,
           names_joined(job, names, ", "));
}

static const char *flag_name(uint32_t index) {
  static const char *const NAMES[] = {"false", "true", "0", "1"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

static _Noreturn void refuse_name(Job *job, Scope scope, const char *name) {
  Text valid = {0};
  for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
    if (option->scopes & scope)
      text_add(job, &valid, "%s%s", valid.count ? ", " : "", option->name);
  job_fail(job, "unknown option '%s'; valid options: %s", name,
           valid.count ? text_string(&valid) : "none");
}

const char *option_range(Job *job, const Option *option) {
  return option->most >= 1e9 ? formatted(job, "%g or more", option->least)
                             : formatted(job, "%g to %.15g", option->least, option->most);
}

static void check_range(Job *job, const Option *option, const char *value, bool parsed,
                        double number) {
  if (parsed && number > option->most)
    job_fail(job, "bad value '%s' for %s; the most is %.20g", value, option->name, option->most);
  if (!parsed || number < option->least)
    job_fail(job, "bad value '%s' for %s; valid values: %s, %s", value, option->name,
             option->kind == OPTION_COUNT ? "whole numbers" : "numbers", option_range(job, option));
}

static uint64_t parse_set(Job *job, const Option *option, const char *value) {
  uint64_t set = 0;
  for (char *rest = string_copy(job, value, strlen(value)); rest;) {
    const char *name = trimmed(strsep(&rest, ","));
    if (*name)
      set |= UINT64_C(1) << choose_by_name(job, option->members, option->name, name);
  }
  return set;
}

void options_set(Job *job, Options *options, Scope scope, const char *name, const char *value) {
  const Option *option = option_named(name, scope);
  if (!option)
    refuse_name(job, scope, name);
  void *field = (char *)options + option->offset;
  bool parsed = false;
  switch (option->kind) {
  case OPTION_FLAG:
    *(bool *)field = !*value || choose_by_name(job, flag_name, option->name, value) % 2;
    break;
  case OPTION_COUNT:
    parsed = parse_count(value, field);
    check_range(job, option, value, parsed, (double)*(uint64_t *)field);
    break;
  case OPTION_REAL:
    parsed = parse_real(value, field);
    check_range(job, option, value, parsed, *(double *)field);
    break;
  case OPTION_CHOICE:
    *(uint32_t *)field = choose_by_name(job, option->choices, option->name, value);
    break;
  case OPTION_SET:
    *(uint64_t *)field = parse_set(job, option, value);
    break;
  case OPTION_TEXT:
    if (strcmp(option->placeholder, "BITS") == 0 && value[strspn(value, "01")])
      job_fail(job, "bad value '%s' for %s; valid values: rows of 0 and 1", value, option->name);
    *(const char **)field = value;
    break;
  }
}

bool options_hold(const Options *options, const char *setting) {
  size_t length = strcspn(setting, "=");
  const Option *option = OPTIONS;
  while (strncmp(option->name, setting, length) != 0 || option->name[length])
    option++;
  const void *field = (const char *)options + option->offset;
  return option->kind == OPTION_FLAG
             ? *(const bool *)field
             : strcmp(option->choices(*(const uint32_t *)field), setting + length + 1) == 0;
}

Options options_parse(Job *job, Scope scope, const char *settings) {
  Options options = options_default();
  char *rest = string_copy(job, settings, strlen(settings));
  while (rest) {
    char *value = strsep(&rest, ";");
    char *name = trimmed(strsep(&value, "="));
    if (*name || value)
      options_set(job, &options, scope, name, value ? trimmed(value) : "");
  }
  return options;
}
