// Writes the plugin's build ID into a module that goes to an LTO link. The ThinLTO cache hashes
// modules, and would otherwise serve the code that an earlier build of the plugin made.
#include "plugin/steps/steps.h"
#include "support/text.h"

#include <link.h>
#include <llvm-c/Core.h>

// The linker's name for the start of the plugin in memory.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

// The ID is among the notes, which are few and short.
static Text own_notes(Job *job) {
  const unsigned char *base = (const unsigned char *)&__ehdr_start;
  const ElfW(Phdr) *segments = (const ElfW(Phdr) *)(base + __ehdr_start.e_phoff);
  Text hex = {0};
  for (const ElfW(Phdr) *segment = segments; segment < segments + __ehdr_start.e_phnum; segment++)
    for (size_t at = 0; segment->p_type == PT_NOTE && at < segment->p_filesz; at++)
      text_add(job, &hex, "%02x", base[segment->p_vaddr + at]);
  return hex;
}

uint32_t stamp_with_build_id(Job *job, Unit *unit) {
  if (!unit->options.enable)
    return 0;
  LLVMContextRef context = LLVMGetModuleContext(unit->module);
  Text notes = own_notes(job);
  LLVMMetadataRef id = LLVMMDStringInContext2(context, text_string(&notes), notes.count);
  LLVMAddNamedMetadataOperand(unit->module, "pgoco.build",
                              LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &id, 1)));
  return 1;
}
