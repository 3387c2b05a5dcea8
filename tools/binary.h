// What the tool reads from a linked ELF binary.
#ifndef PGOCO_TOOLS_BINARY_H
#define PGOCO_TOOLS_BINARY_H

#include "formats/record.h"
#include "support/file.h"
#include "support/map.h"

typedef struct Symbol {
  const char *name;
  uint64_t address;
  uint32_t size;
} Symbol;

typedef LIST(Symbol) SymbolList;

typedef struct Binary {
  LIST(Note) notes;
  RecordList records;
  ManifestList manifests;
  Map manifest_by_key;
  Map comments; // the note_key of every string in .comment
  uint64_t text_begin, text_end;
  bool is_x86_64;
  bool has_relro;    // the loader makes relocated data read-only
  bool has_counters; // it is instrumented

  bool has_symbols;
  SymbolList symbols; // of the functions in the text, by address

  // The symbol_keys that lld would warn about in an ordering file: they also name a static function
  // that it discarded, or a function of another file.
  Map unorderable;
} Binary;

bool is_elf(const File *file);

// Fails the job, with the cause and the cure, on a file that is damaged or not linked.
Binary binary_read(Job *job, const File *file);

// Fails the job, with the cause and the cure, unless some function that ran has a record.
void require_records(Job *job, const Binary *binary);

void require_symbols(Job *job, const Binary *binary);

// The index of the first of the symbols that cover `address`, or NONE.
uint32_t symbol_at(const Binary *binary, uint64_t address);

// Null for a record in format 1.
const Manifest *manifest_of(const Binary *binary, const Record *record);

uint32_t count_outcome(const Binary *binary, Outcome outcome);
bool has_note(const Binary *binary, ModuleState state);

// Why the modules that await an LTO link were not laid out, and what to do.
extern const char LINK_LACKED_PLUGIN[];

// Why the profile may not know a binary's functions, and what to do.
extern const char NEVER_TRAINED[];

#endif
