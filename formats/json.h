// json-c for code that takes a Job. A value of the wrong kind fails the job; `what` names it.
#ifndef PGOCO_FORMATS_JSON_H
#define PGOCO_FORMATS_JSON_H

#include "support/file.h"

#include <json-c/json_object.h>
#include <json-c/linkhash.h>

// Whether the file opens as a JSON object does.
bool is_json(const File *file);

// The object that is the whole file. It lives as long as the job, whose subject becomes the file.
json_object *json_read(Job *job, const File *file);

json_object *json_member(Job *job, json_object *object, const char *key);
void json_require_object(Job *job, json_object *value, const char *what);
uint32_t json_length(Job *job, json_object *array, const char *what);

// Numbers from 0 to `most`. A count is whole.
uint64_t json_count(Job *job, json_object *value, const char *what, uint64_t most);
double json_real(Job *job, json_object *value, const char *what, double most);

// A hash is a member that holds 16 hexadecimal digits in a string, since many readers of JSON round
// large numbers. Zero stands for none. The text begins with a comma.
uint64_t json_hash(Job *job, json_object *object, const char *key);
const char *json_hash_member(Job *job, const char *key, uint64_t hash);

// What pgoco writes of a function ends in a checksum of its name and its values, which no change of
// white space or of the order of members upsets. A function without one is taken on trust.
const char *json_checksum_member(Job *job, uint64_t checksum);
void json_verify_checksum(Job *job, json_object *object, uint64_t checksum);

// `string` as a JSON string, with its quotes.
const char *json_quoted(Job *job, const char *string);

// The same for what people read: control characters and broken UTF-8 become '?'.
const char *json_text(Job *job, const char *string);

#endif
