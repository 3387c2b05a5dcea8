// A model file: named matrices of floats, read in place. training/models.py writes them.
//
// All is little-endian, in words of four bytes:
//
//   header   "PGOCOMDL", format version, tensor count, checksum (8 bytes: `hash_bytes` of all that
//            follows it), signature (8 bytes), kind (32 bytes, padded with zeros)
//   tensor   name (32 bytes, padded with zeros), rows, columns, then the floats row by row
//
// The kind says what the model predicts and how. The signature is `hash_bytes` of the names of its
// inputs, joined by spaces, so that a model made for other features is refused.
#ifndef PGOCO_MODELS_MODEL_H
#define PGOCO_MODELS_MODEL_H

#include "options/options.h"

enum { MODEL_FORMAT_VERSION = 1, MODEL_MAX_TENSORS = 256 };

typedef struct Tensor {
  const char *name;
  uint32_t rows, columns;
  const float *values;
} Tensor;

typedef struct Model {
  const char *origin; // for messages
  const char *kind;
  uint64_t signature;
  LIST(Tensor) tensors;
} Model;

// The build makes one of these of each models/NAME.model. The last has no name.
typedef struct ShippedModel {
  const char *name;
  const void *bytes;
  size_t size;
} ShippedModel;

extern const ShippedModel SHIPPED_MODELS[];

// Copies nothing and reads only the headers, so that it may be called for every module.
Model model_shipped(Job *job, const char *name);

// These fail the job if the model is damaged or foreign. `bytes` must be aligned to four.
Model model_parse(Job *job, const char *origin, const void *bytes, size_t size);
Model model_read(Job *job, const char *path);

// Fails the job unless the model is of this kind and was trained on inputs of these names.
void model_require(Job *job, const Model *model, const char *kind, NameAt *inputs);

// The tensor "PART.FIELD". Null if there is none.
const Tensor *model_find(const Model *model, const char *part, const char *field);

// Fails the job if there is none of this shape. NONE stands for any number of rows or columns.
Tensor model_tensor(Job *job, const Model *model, const char *part, const char *field,
                    uint32_t rows, uint32_t columns);

_Noreturn void model_refuse(Job *job, const Model *model, const char *reason);

static inline const float *tensor_row(const Tensor *tensor, uint32_t row) {
  return tensor->values + ((size_t)row * tensor->columns);
}

#endif
