// What the plugin leaves in a binary for `pgoco order`, `check` and `plot`. None of it is loaded at
// run time. docs/records.md gives the bytes.
//
// Each module leaves a note in .comment. Each function that ran in training, or that the profile
// does not fit, leaves a record in a section that the linker keeps or drops with the function. A
// module with records also leaves a manifest, which the linker always keeps.
#ifndef PGOCO_FORMATS_RECORD_H
#define PGOCO_FORMATS_RECORD_H

#include "solvers/functions/program.h"

#define RECORD_SECTION ".pgoco"
#define MANIFEST_SECTION ".pgoco.manifests"
#define STATICS_SECTION ".pgoco.statics" // what format 1 has in place of manifests

// gold keeps the record of a function that it discards, and lets only a few sections refer to such
// a function, by the start of their names. With a dot for the underscore, linkers would merge this
// into GNU's notes.
#define ADDRESS_SECTION ".gnu.build.attributes_pgoco"

typedef LIST(uint64_t) KeyList;

// Binaries hold these numbers, so a new outcome goes last.
typedef enum Outcome {
  OUTCOME_LAID_OUT,
  OUTCOME_KEPT,       // it has one block, or no better layout was found
  OUTCOME_EXEMPT,     // by an attribute or an option
  OUTCOME_STALE,      // its control flow changed since training
  OUTCOME_UNPROFILED, // the profile does not know it
  OUTCOME_FAILED,     // a limit was passed, or the plan was rejected
  OUTCOME_COUNT
} Outcome;

typedef struct RecordedCall {
  uint64_t callee; // a symbol_key; for an indirect call, a profile key
  bool is_indirect;
  uint32_t offset;
  double count;
} RecordedCall;

typedef struct RecordedStep {
  uint32_t key;   // a step_key
  uint32_t count; // of its changes to the function
} RecordedStep;

// Those that ran, through a table or by a computed goto.
typedef struct IndirectJumps {
  double runs;
  uint32_t sites, targets;
} IndirectJumps;

// Sizes and offsets are the compiler's estimates, of the part that was not split off as cold.
typedef struct Record {
  uint32_t format;  // that it was read in
  uint64_t address; // of some byte of the function, filled in by the linker
  Outcome outcome;
  uint64_t profile_key;
  uint32_t alignment; // a power of two
  uint32_t size;      // of all spans
  double entry_count;
  SpanList spans;
  LIST(RecordedCall) calls;

  // Format 1 leaves these zero.
  uint32_t module;                  // the key of its manifest
  double block_runs;                // the sum of the counts of its blocks
  double taken_before, taken_after; // expected taken branches
  LIST(RecordedStep) steps;

  // Formats 1 and 2 leave these zero.
  uint32_t size_before; // of the whole function, before the layout
  uint32_t kinds;       // that some step avoids, as options/steps.h numbers them
  bool had_lto;
  bool is_misfit; // the second profile does not fit it
  IndirectJumps jumps;
} Record;

typedef LIST(Record) RecordList;

// A symbol's version, after an '@', does not count.
uint64_t symbol_key(const char *name);

uint32_t step_key(const char *name);

// Directives that write the record. `label` names a byte of the function, and the caller defines
// it. They belong where the function's section is the current one, since they join its group.
const char *record_assembly(Job *job, const Record *record, const char *label);

// The contents of ADDRESS_SECTION, which records point into.
typedef struct Addresses {
  const unsigned char *bytes;
  size_t size;
  uint64_t code_begin; // a discarded function is left with an address below this
} Addresses;

// Adds those in the section of a linked, 64-bit, little-endian binary. Damage fails the job.
void records_parse(Job *job, const unsigned char *bytes, size_t size, const Addresses *addresses,
                   RecordList *records);

// What an offset of the record becomes in a function that turned out to have `size` bytes.
uint32_t offset_to_size(const Record *record, uint64_t offset, uint32_t size);

// The same for all its spans.
SpanList spans_to_size(Job *job, const Record *record, uint32_t size);

// How many bytes of code the function executed in training.
double record_heat(const Record *record);

typedef struct ListedFunction {
  uint64_t key; // a symbol_key
  bool is_static;
  bool owes_record; // it has a record, and no other definition can take its place
} ListedFunction;

// What a module held before the link. It tells which functions the linker discarded, which code had
// the plugin, and whether a record or a note has been lost since.
typedef struct Manifest {
  uint32_t key;
  double profile_count, profile_functions; // the totals of the whole profile
  KeyList notes;                           // note_keys
  LIST(ListedFunction) functions;          // all that have code
} Manifest;

typedef LIST(Manifest) ManifestList;

// A module is known by the symbol of its first function that has code. The key is never zero.
uint32_t module_key(const char *first_symbol);

const char *manifest_assembly(Job *job, const Manifest *manifest);
void manifests_parse(Job *job, const unsigned char *bytes, size_t size, ManifestList *manifests);

// The symbol_keys of static functions, discarded ones too.
KeyList statics_parse(Job *job, const unsigned char *bytes, size_t size);

typedef enum ModuleState {
  MODULE_PROFILED,
  MODULE_UNPROFILED,
  MODULE_AWAITS_LINK, // compiled for LTO, and the plugin has not seen it since
  MODULE_UNSUPPORTED, // for a target that pgoco does not lay out; it has no records
  MODULE_ESTIMATED,   // it has no profile, but functions whose counts were estimated
  MODULE_STATE_COUNT
} ModuleState;

typedef struct Note {
  const char *version;
  ModuleState state;
  const char *settings;
} Note;

// This version's note, such as "pgoco 1.2.3 (with a profile) split=false".
const char *note_text(Job *job, ModuleState state, const char *settings);

uint64_t note_key(const char *text);

// False if `text` is not a note.
bool note_parse(Job *job, const char *text, Note *note);

#endif
