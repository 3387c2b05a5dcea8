// The model that the option `model-file` names. Like a profile, it is read when compiling and
// travels to an LTO link in the bitcode, so a ThinLTO cache knows one model from another.
#ifndef PGOCO_PREDICT_IR_OWN_MODEL_H
#define PGOCO_PREDICT_IR_OWN_MODEL_H

#include "models/model.h"

#include <llvm-c/Types.h>

Model own_model(Job *job, LLVMModuleRef module, const char *path);

#endif
