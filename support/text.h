// Strings that live as long as their job.
#ifndef PGOCO_SUPPORT_TEXT_H
#define PGOCO_SUPPORT_TEXT_H

#include "support/job.h"

// A string under construction. Zero is the empty one.
typedef LIST(char) Text;

void text_add(Job *job, Text *text, const char *format, ...) __attribute__((format(printf, 3, 4)));

static inline const char *text_string(const Text *text) {
  return text->items ? text->items : "";
}

char *formatted(Job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A terminated copy of `length` bytes.
char *string_copy(Job *job, const char *bytes, size_t length);

// `string` without the white space around it. The end is cut in place.
char *trimmed(char *string);

// A copy for a terminal or a picture: control characters and broken UTF-8 become '?'.
char *printable(Job *job, const char *string);

// A printable copy that is mere text in HTML or SVG, also between double quotes.
const char *markup_escaped(Job *job, const char *string);

// "s", unless `count` is 1.
const char *plural(uint64_t count);

typedef LIST(const char *) StringList;

void strings_add(Job *job, StringList *list, const char *const *strings, uint32_t count);
const char *strings_joined(Job *job, StringList list, const char *separator);

#define PUSH_ALL(job, list, ...)                                                                   \
  do {                                                                                             \
    const char *const all[] = {__VA_ARGS__};                                                       \
    strings_add(job, &(list), all, COUNT_OF(all));                                                 \
  } while (0)

// Whole strings only: "12x", "-1" and "" are not counts, and "inf" is not a real.
bool parse_count(const char *string, uint64_t *count);
bool parse_real(const char *string, double *real);

#endif
