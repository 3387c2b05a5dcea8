#include "support/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static __attribute__((format(printf, 3, 0))) void append(Job *job, Text *text, const char *format,
                                                         va_list arguments) {
  for (;;) {
    uint32_t room = text->capacity - text->count;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(room ? text->items + text->count : NULL, room, format, again);
    va_end(again);
    if (length < 0)
      job_fail(job, "text too long");
    if ((uint32_t)length < room) {
      text->count += (uint32_t)length;
      return;
    }
    while (text->capacity - text->count <= (uint32_t)length)
      text->items = job_grow(job, text->items, &text->capacity, 1);
  }
}

void text_add(Job *job, Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(job, text, format, arguments);
  va_end(arguments);
}

char *formatted(Job *job, const char *format, ...) {
  Text text = {0};
  va_list arguments;
  va_start(arguments, format);
  append(job, &text, format, arguments);
  va_end(arguments);
  return text.items;
}

char *string_copy(Job *job, const char *bytes, size_t length) {
  char *copy = NEW(job, char, length + 1);
  return length ? memcpy(copy, bytes, length) : copy;
}

char *trimmed(char *string) {
  while (isspace((unsigned char)*string))
    string++;
  for (char *end = string + strlen(string); end > string && isspace((unsigned char)end[-1]);)
    *--end = '\0';
  return string;
}

// The length of the UTF-8 character at `bytes`; 0 if it is broken, a control or a non-character.
static int printable_length(const unsigned char *bytes) {
  static const uint32_t LEAST[] = {0, 0, 0xa0, 0x800, 0x10000};
  if (bytes[0] < 0x80)
    return bytes[0] >= ' ' && bytes[0] != 0x7f;
  int length = __builtin_clz(~((uint32_t)bytes[0] << 24));
  if (length < 2 || length > 4)
    return 0;
  uint32_t code = bytes[0] & (0x7fU >> length);
  for (int i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80)
      return 0;
    code = code << 6 | (bytes[i] & 0x3f);
  }
  bool is_reserved = (code >= 0xd800 && code <= 0xdfff) || (code & 0xfffe) == 0xfffe;
  return code >= LEAST[length] && code <= 0x10ffff && !is_reserved ? length : 0;
}

char *printable(Job *job, const char *string) {
  char *copy = string_copy(job, string, strlen(string));
  for (char *at = copy; *at;) {
    int length = printable_length((const unsigned char *)at);
    if (!length)
      *at = '?';
    at += MAX(length, 1);
  }
  return copy;
}

const char *markup_escaped(Job *job, const char *string) {
  Text text = {0};
  for (const char *at = printable(job, string); *at; at++)
    text_add(job, &text, strchr("<>&\"", *at) ? "&#%d;" : "%c", *at);
  return text_string(&text);
}

const char *plural(uint64_t count) {
  return count == 1 ? "" : "s";
}

void strings_add(Job *job, StringList *list, const char *const *strings, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    PUSH(job, *list, strings[i]);
}

const char *strings_joined(Job *job, StringList list, const char *separator) {
  Text text = {0};
  for (uint32_t i = 0; i < list.count; i++)
    text_add(job, &text, "%s%s", i ? separator : "", list.items[i]);
  return text_string(&text);
}

bool parse_count(const char *string, uint64_t *count) {
  char *end = NULL;
  errno = 0;
  *count = strtoull(string, &end, 10);
  return isdigit((unsigned char)*string) && !*end && !errno;
}

bool parse_real(const char *string, double *real) {
  char *end = NULL;
  *real = strtod(string, &end);
  return end != string && !*end && isfinite(*real);
}
