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
const char *json_string(Job *job, json_object *value, const char *what);

// Numbers from 0 to `most`. A count is whole.
uint64_t json_count(Job *job, json_object *value, const char *what, uint64_t most);
double json_real(Job *job, json_object *value, const char *what, double most);

// `string` as a JSON string, with its quotes.
const char *json_quoted(Job *job, const char *string);

#endif
