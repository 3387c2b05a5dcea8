// Makes a split function's cold part safe from the unwinder and the linker, to which it is a
// section like any other. It allocates nothing and so cannot fail: the program is wrong without it.
#include "plugin/ir/module.h"
#include "plugin/ledger.h"
#include "plugin/steps/steps.h"
#include "plugin/subjects/layout.h"

#include <inttypes.h>
#include <llvm-c/Comdat.h>
#include <stdio.h>

static void put_in_group(LLVMValueRef function) {
  char name[32];
  snprintf(name, sizeof name, "split.%016" PRIx64, name_key(function));
  LLVMComdatRef group = LLVMGetOrInsertComdat(LLVMGetGlobalParent(function), name);
  LLVMSetComdatSelectionKind(group, LLVMNoDeduplicateComdatSelectionKind);
  LLVMSetComdat(function, group);
}

uint32_t secure_cold_part(Job *job, Machine *machine) {
  (void)job;
  LLVMValueRef function = machine->function;
  if (ledger_read(function, step_name(STEP_SPLIT), 0) == 0)
    return 0;
  ColdPart part = shim_cold_part(machine->code);
  if (!part.exists)
    return 0;
  // On x86, LLVM opens every section by saying that the prologue has saved its registers.
  if (part.opens_with_entry_stack)
    shim_drop_opening_unwind_rules(machine->code, part.opener);
  // A linker folds equal sections without a look at their unwind entries. This keeps two cold parts
  // apart unless their hot parts are equal too.
  shim_refer_to_function(machine->code, part.opener);
  if (needs_group_if_split(function))
    put_in_group(function);
  return 1;
}
