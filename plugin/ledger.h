// Numbers that one hook leaves for a later one, such as how often a step changed a function.
//
// They are attributes of the function, so they reach an LTO link and the plugin keeps no state.
#ifndef PGOCO_PLUGIN_LEDGER_H
#define PGOCO_PLUGIN_LEDGER_H

#include <llvm-c/Types.h>

// Each step has an entry too, under its name.
#define LEDGER_OUTCOME "outcome"
#define LEDGER_MISFIT "misfit" // the second profile does not fit
#define LEDGER_LTO "lto"
#define LEDGER_SIZE_BEFORE "size-before"
#define LEDGER_TAKEN_BEFORE "taken-before"
#define LEDGER_TAKEN_AFTER "taken-after"

// Rounds to a whole number.
void ledger_write(LLVMValueRef function, const char *entry, double value);

// `otherwise` if there is no such entry.
double ledger_read(LLVMValueRef function, const char *entry, double otherwise);

#endif
