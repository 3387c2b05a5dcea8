#include "models/model.h"

#include "support/file.h"
#include "support/map.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "model files are read in place");

enum { NAME_BYTES = 32 };

// No sum of products of such weights and any feature can overflow.
static const float LARGEST_VALUE = 1e12F;

typedef struct Header {
  char magic[8];
  uint32_t version, tensor_count;
  uint64_t checksum, signature;
  char kind[NAME_BYTES];
} Header;

typedef struct TensorHeader {
  char name[NAME_BYTES];
  uint32_t rows, columns;
} TensorHeader;

void model_refuse(Job *job, const Model *model, const char *reason) {
  job_set_subject(job, model->origin);
  job_fail(job, "%s", reason);
}

static Header read_header(Job *job, const Model *model, const char *bytes, size_t size) {
  Header header = {0};
  memcpy(&header, bytes, MIN(size, sizeof header));
  if (memcmp(header.magic, "PGOCOMDL", sizeof header.magic) != 0)
    model_refuse(job, model, "it is not a pgoco model file");
  if (size < sizeof header)
    model_refuse(job, model, "it is cut short");
  if (header.version != MODEL_FORMAT_VERSION)
    model_refuse(job, model,
                 formatted(job, "it has format version %u, and this pgoco reads version %d",
                           header.version, MODEL_FORMAT_VERSION));
  if (header.tensor_count > MODEL_MAX_TENSORS)
    model_refuse(job, model, formatted(job, "it has over %d tensors", MODEL_MAX_TENSORS));
  return header;
}

static Model read_tensors(Job *job, const char *origin, const char *bytes, size_t size) {
  Model model = {.origin = origin};
  Header header = read_header(job, &model, bytes, size);
  model.kind = string_copy(job, header.kind, NAME_BYTES);
  model.signature = header.signature;
  size_t at = sizeof header;
  for (uint32_t i = 0; i < header.tensor_count; i++) {
    if (size - at < sizeof(TensorHeader))
      model_refuse(job, &model, "it is cut short");
    const TensorHeader *tensor = (const TensorHeader *)(bytes + at);
    at += sizeof *tensor;
    uint64_t count = (uint64_t)tensor->rows * tensor->columns;
    if (count == 0)
      model_refuse(job, &model, "it holds an empty tensor");
    if (count > (size - at) / sizeof(float))
      model_refuse(job, &model, "it is cut short");
    PUSH(job, model.tensors,
         {string_copy(job, tensor->name, NAME_BYTES), tensor->rows, tensor->columns,
          (const float *)(bytes + at)});
    at += count * sizeof(float);
  }
  if (at != size)
    model_refuse(job, &model, "it goes on after its last tensor");
  return model;
}

Model model_shipped(Job *job, const char *name) {
  for (const ShippedModel *shipped = SHIPPED_MODELS; shipped->name; shipped++)
    if (strcmp(shipped->name, name) == 0)
      return read_tensors(job, name, shipped->bytes, shipped->size);
  job_fail(job, "models/%s.model was missing when pgoco was built", name);
}

Model model_parse(Job *job, const char *origin, const void *bytes, size_t size) {
  Model model = read_tensors(job, origin, bytes, size);
  size_t unsummed = offsetof(Header, signature);
  if (read_header(job, &model, bytes, size).checksum !=
      hash_bytes((const char *)bytes + unsummed, size - unsummed))
    model_refuse(job, &model, "it is damaged: its checksum is wrong");
  FOR_EACH (tensor, model.tensors)
    for (const float *value = tensor->values; value < tensor_row(tensor, tensor->rows); value++)
      if (!(fabsf(*value) <= LARGEST_VALUE))
        model_refuse(job, &model, "it holds a value that is too large or not a number");
  return model;
}

Model model_read(Job *job, const char *path) {
  File file = file_read(job, path);
  return model_parse(job, path, file.bytes, file.size);
}

void model_require(Job *job, const Model *model, const char *kind, NameAt *inputs) {
  if (strcmp(model->kind, kind) != 0)
    model_refuse(job, model, formatted(job, "its kind is '%s', not '%s'", model->kind, kind));
  const char *names = names_joined(job, inputs, " ");
  if (model->signature != hash_bytes(names, strlen(names)))
    model_refuse(job, model, "it was trained on other features; train it again with this pgoco");
}

const Tensor *model_find(const Model *model, const char *part, const char *field) {
  char name[NAME_BYTES + 1];
  snprintf(name, sizeof name, "%s.%s", part, field);
  FOR_EACH (tensor, model->tensors)
    if (strcmp(tensor->name, name) == 0)
      return tensor;
  return NULL;
}

Tensor model_tensor(Job *job, const Model *model, const char *part, const char *field,
                    uint32_t rows, uint32_t columns) {
  const Tensor *tensor = model_find(model, part, field);
  if (!tensor || (rows != NONE && rows != tensor->rows) ||
      (columns != NONE && columns != tensor->columns))
    model_refuse(job, model,
                 formatted(job, "its tensor %s.%s is missing or has the wrong shape", part, field));
  return *tensor;
}
