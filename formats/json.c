#include "formats/json.h"

#include "support/text.h"

#include <inttypes.h>
#include <json-c/json_tokener.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The largest file. Parsed by json-c, it takes up to thirty times as much memory.
enum { MAX_BYTES = 256 << 20 };

enum { HASH_DIGITS = 16 };

static const char SPACE[] = " \t\r\n";

bool is_json(const File *file) {
  return file->bytes[strspn(file->bytes, " \t\r\n\xef\xbb\xbf")] == '{';
}

static void release_value(void *value) {
  json_object_put(value);
}

static void release_tokener(void *tokener) {
  json_tokener_free(tokener);
}

static size_t line_at(const char *text, size_t offset) {
  size_t line = 1;
  for (size_t at = 0; at < offset && text[at]; at++)
    line += text[at] == '\n';
  return line;
}

json_object *json_read(Job *job, const File *file) {
  job_set_subject(job, file->path);
  const char *text = file_text(job, file);
  if (!text[strspn(text, SPACE)])
    job_fail(job, "it is empty");
  if (file->size > MAX_BYTES)
    job_fail(job, "it is over the limit of %d MiB for JSON", MAX_BYTES >> 20);
  json_tokener *tokener = json_tokener_new();
  if (!tokener)
    job_fail(job, "out of memory");
  job_defer(job, release_tokener, tokener);
  json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
  json_object *root = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
  job_defer(job, release_value, root);
  enum json_tokener_error error = json_tokener_get_error(tokener);
  if (error != json_tokener_success)
    job_fail(job, "bad JSON on line %zu: %s", line_at(text, json_tokener_get_parse_end(tokener)),
             json_tokener_error_desc(error));
  json_require_object(job, root, "the whole");
  return root;
}

void json_require_object(Job *job, json_object *value, const char *what) {
  if (!json_object_is_type(value, json_type_object))
    job_fail(job, "%s is not a JSON object", what);
}

json_object *json_member(Job *job, json_object *object, const char *key) {
  json_object *value = NULL;
  if (!json_object_object_get_ex(object, key, &value))
    job_fail(job, "\"%s\" is missing", key);
  return value;
}

uint32_t json_length(Job *job, json_object *array, const char *what) {
  if (!json_object_is_type(array, json_type_array))
    job_fail(job, "%s is not an array", what);
  return (uint32_t)json_object_array_length(array);
}

double json_real(Job *job, json_object *value, const char *what, double most) {
  bool is_integer = json_object_is_type(value, json_type_int);
  double number = json_object_get_double(value);
  if ((!is_integer && !json_object_is_type(value, json_type_double)) || isnan(number))
    job_fail(job, "%s is not a number", what);
  if (number < 0)
    job_fail(job, "%s is negative", what);
  // json-c clamps a larger integer to UINT64_MAX, so that value cannot be trusted.
  if (is_integer && json_object_get_uint64(value) == UINT64_MAX)
    job_fail(job, "%s is too large; whole numbers end below 2^64 - 1", what);
  if (number > most)
    job_fail(job, "%s is too large; the limit is %.17g", what, most);
  return number;
}

uint64_t json_count(Job *job, json_object *value, const char *what, uint64_t most) {
  double number = json_real(job, value, what, (double)most);
  if (number != floor(number))
    job_fail(job, "%s is not a whole number", what);
  return json_object_get_uint64(value);
}

uint64_t json_hash(Job *job, json_object *object, const char *key) {
  json_object *value = json_object_object_get(object, key);
  if (!value)
    return 0;
  const char *digits = json_object_get_string(value);
  if (json_object_get_string_len(value) != HASH_DIGITS ||
      strspn(digits, "0123456789abcdefABCDEF") != HASH_DIGITS)
    job_fail(job, "\"%s\" is not a string of %d hexadecimal digits", key, HASH_DIGITS);
  return strtoull(digits, NULL, 16);
}

const char *json_hash_member(Job *job, const char *key, uint64_t hash) {
  return hash ? formatted(job, ", \"%s\": \"%0*" PRIx64 "\"", key, HASH_DIGITS, hash) : "";
}

const char *json_checksum_member(Job *job, uint64_t checksum) {
  return json_hash_member(job, "checksum", checksum);
}

void json_verify_checksum(Job *job, json_object *object, uint64_t checksum) {
  uint64_t stored = json_hash(job, object, "checksum");
  if (stored && stored != checksum)
    job_fail(job, "it is damaged: its checksum does not match; if you edited it, remove its "
                  "\"checksum\"");
}

const char *json_quoted(Job *job, const char *string) {
  json_object *value = json_object_new_string(string);
  job_defer(job, release_value, value);
  const char *quoted = json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
  if (!value || !quoted)
    job_fail(job, "out of memory");
  return quoted;
}

const char *json_text(Job *job, const char *string) {
  return json_quoted(job, printable(job, string));
}
