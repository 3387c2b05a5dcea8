#include "predict/ir/own_model.h"

#include "plugin/ir/module.h"
#include "plugin/ir/profile.h"
#include "plugin/link_flags.h"
#include "plugin/steps/steps.h"
#include "support/file.h"

#include <string.h>

// Each entry reads !{path, bytes}.
static const char MODELS[] = "pgoco.models";

uint32_t embed_own_model(Job *job, Unit *unit) {
  const char *path = unit->options.model_file;
  if (!*path || !step_is_on(STEP_BRANCH_WEIGHTS, &unit->options))
    return 0;
  File file = file_read(job, path);
  LLVMContextRef context = LLVMGetModuleContext(unit->module);
  LLVMMetadataRef entry[] = {LLVMMDStringInContext2(context, path, strlen(path)),
                             LLVMMDStringInContext2(context, file.bytes, file.size)};
  LLVMAddNamedMetadataOperand(
      unit->module, MODELS,
      LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, entry, COUNT_OF(entry))));
  return 1;
}

Model own_model(Job *job, LLVMModuleRef module, const char *path) {
  Operands entries = named_metadata(job, module, MODELS);
  FOR_EACH (entry, entries)
    if (is_metadata_string(LLVMGetOperand(*entry, 0), path)) {
      unsigned size = 0;
      const char *bytes = LLVMGetMDString(LLVMGetOperand(*entry, 1), &size);
      return model_parse(job, path, COPY(job, char, bytes, size), size);
    }
  if (link_flags(job).has_cache)
    job_fail(job,
             "the ThinLTO cache would not notice a change to %s; give model-file when "
             "compiling, and not to the link",
             path);
  return model_read(job, path);
}
