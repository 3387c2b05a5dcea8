#include "binary.h"

#include "losses.h"
#include "support/text.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

const char LINK_LACKED_PLUGIN[] =
    "its LTO link did not load the plugin; link with --config=pgoco.cfg or "
    "-Wl,--load-pass-plugin=libpgoco.so, and empty any ThinLTO cache";

const char NEVER_TRAINED[] =
    "training never loaded it, or the profile is of other code; train on work that runs it, merge "
    "every raw profile, and name the source files as the training build did";

typedef struct Reader {
  Job *job;
  Elf *elf;
  Binary binary;
  KeyList statics;
  LIST(const Elf_Data *) record_sections; // they wait for the addresses
  Addresses addresses;
} Reader;

bool is_elf(const File *file) {
  return file_starts_with(file, ELFMAG);
}

static _Noreturn void refuse(Job *job) {
  job_fail(job, "it is a damaged ELF file (%s); link it again", elf_errmsg(-1));
}

static void close_elf(void *elf) {
  elf_end(elf);
}

static Elf *open_elf(Job *job, const File *file) {
  if (!is_elf(file))
    job_fail(job, "it is not an ELF binary");
  elf_version(EV_CURRENT);
  Elf *elf = elf_memory(file->bytes, file->size);
  if (!elf)
    refuse(job);
  job_defer(job, close_elf, elf);
  GElf_Ehdr header;
  if (!gelf_getehdr(elf, &header))
    refuse(job);
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB)
    job_fail(job, "only 64-bit little-endian binaries can be read");
  if (header.e_type != ET_EXEC && header.e_type != ET_DYN)
    job_fail(job, "it is not linked; give the executable or the shared library");
  if (header.e_shoff > file->size ||
      (uint64_t)header.e_shnum * header.e_shentsize > file->size - header.e_shoff)
    job_fail(job, "it is cut short; link it again");
  return elf;
}

static const Elf_Data *contents(const Reader *reader, Elf_Scn *section) {
  static const Elf_Data NOTHING = {.d_buf = ""};
  elf_errno();
  const Elf_Data *data = elf_getdata(section, NULL);
  if (!data && elf_errno())
    refuse(reader->job);
  return data && data->d_buf ? data : &NOTHING;
}

// GNU ld leaves equal strings unmerged in some links.
static void read_notes(Reader *reader, const Elf_Data *data) {
  const char *text = string_copy(reader->job, data->d_buf, data->d_size);
  Map *seen = &reader->binary.comments;
  for (const char *at = text; at < text + data->d_size; at += strlen(at) + 1) {
    Note note;
    uint32_t fresh = seen->count;
    if (map_intern(reader->job, seen, note_key(at), fresh) == fresh &&
        note_parse(reader->job, at, &note))
      PUSH(reader->job, reader->binary.notes, note);
  }
}

static void read_section(Reader *reader, Elf_Scn *section, const GElf_Shdr *header,
                         const char *name) {
  Binary *binary = &reader->binary;
  if (header->sh_flags & SHF_EXECINSTR)
    reader->addresses.code_begin = MIN(reader->addresses.code_begin, header->sh_addr);
  binary->has_counters |= strcmp(name, "__llvm_prf_cnts") == 0;
  if (strcmp(name, ".comment") == 0) {
    read_notes(reader, contents(reader, section));
  } else if (strcmp(name, RECORD_SECTION) == 0) {
    PUSH(reader->job, reader->record_sections, contents(reader, section));
  } else if (strcmp(name, ADDRESS_SECTION) == 0) {
    const Elf_Data *data = contents(reader, section);
    reader->addresses.bytes = data->d_buf;
    reader->addresses.size = data->d_size;
  } else if (strcmp(name, MANIFEST_SECTION) == 0) {
    const Elf_Data *data = contents(reader, section);
    manifests_parse(reader->job, data->d_buf, data->d_size, &binary->manifests);
  } else if (strcmp(name, STATICS_SECTION) == 0) {
    const Elf_Data *data = contents(reader, section);
    reader->statics = statics_parse(reader->job, data->d_buf, data->d_size);
  } else if (strncmp(name, ".text", strlen(".text")) == 0 && header->sh_size > 0 &&
             header->sh_addr + header->sh_size > header->sh_addr) {
    binary->text_begin = MIN(binary->text_begin, header->sh_addr);
    binary->text_end = MAX(binary->text_end, header->sh_addr + header->sh_size);
  }
}

static int compare_symbols(const void *left, const void *right) {
  const Symbol *a = left;
  const Symbol *b = right;
  return a->address != b->address ? (a->address > b->address ? 1 : -1) : strcmp(a->name, b->name);
}

// More static functions of a name were compiled than the binary has symbols of it.
static void find_discarded(Reader *reader, KeyList defined) {
  FOR_EACH (manifest, reader->binary.manifests)
    FOR_EACH (function, manifest->functions)
      if (function->is_static)
        PUSH(reader->job, reader->statics, function->key);
  Map index_of = {0};
  int64_t *surplus = NEW(reader->job, int64_t, defined.count + (size_t)reader->statics.count);
  FOR_EACH (key, defined)
    surplus[map_intern(reader->job, &index_of, *key, index_of.count)]++;
  FOR_EACH (key, reader->statics)
    if (--surplus[map_intern(reader->job, &index_of, *key, index_of.count)] < 0)
      map_intern(reader->job, &reader->binary.unorderable, *key, 0);
}

static void read_symbols(Reader *reader, Elf_Scn *section) {
  Binary *binary = &reader->binary;
  GElf_Shdr header;
  Elf_Data *data = elf_getdata(section, NULL);
  if (!data || !gelf_getshdr(section, &header))
    refuse(reader->job);
  KeyList locals = {0};
  GElf_Sym symbol;
  for (int index = 1; gelf_getsym(data, index, &symbol); index++) {
    const char *name = elf_strptr(reader->elf, header.sh_link, symbol.st_name);
    if (!name)
      refuse(reader->job);
    if (symbol.st_shndx == SHN_UNDEF)
      map_intern(reader->job, &binary->unorderable, symbol_key(name), 0);
    else if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC)
      continue;
    if (GELF_ST_BIND(symbol.st_info) == STB_LOCAL)
      PUSH(reader->job, locals, symbol_key(name));
    if (symbol.st_value >= binary->text_begin && symbol.st_value < binary->text_end &&
        symbol.st_size > 0 && symbol.st_size <= MIN(binary->text_end - symbol.st_value, INT32_MAX))
      PUSH(reader->job, binary->symbols, {name, symbol.st_value, (uint32_t)symbol.st_size});
  }
  binary->has_symbols = binary->symbols.count > 0;
  if (binary->has_symbols)
    qsort(binary->symbols.items, binary->symbols.count, sizeof(Symbol), compare_symbols);
  find_discarded(reader, locals);
}

static bool has_segment(Elf *elf, uint32_t type) {
  GElf_Phdr header;
  for (int index = 0; gelf_getphdr(elf, index, &header); index++)
    if (header.p_type == type)
      return true;
  return false;
}

Binary binary_read(Job *job, const File *file) {
  Reader reader = {
      job, open_elf(job, file), {.text_begin = UINT64_MAX}, .addresses.code_begin = UINT64_MAX};
  size_t names = 0;
  if (elf_getshdrstrndx(reader.elf, &names) != 0)
    refuse(job);
  Elf_Scn *symbols = NULL;
  for (Elf_Scn *section = NULL; (section = elf_nextscn(reader.elf, section));) {
    GElf_Shdr header;
    const char *name =
        gelf_getshdr(section, &header) ? elf_strptr(reader.elf, names, header.sh_name) : NULL;
    if (!name)
      refuse(job);
    read_section(&reader, section, &header, name);
    if (header.sh_type == SHT_SYMTAB)
      symbols = section;
  }
  if (symbols)
    read_symbols(&reader, symbols);
  Binary *binary = &reader.binary;
  binary->is_x86_64 = elf64_getehdr(reader.elf)->e_machine == EM_X86_64;
  binary->has_relro = has_segment(reader.elf, PT_GNU_RELRO);
  FOR_EACH (data, reader.record_sections)
    records_parse(job, (*data)->d_buf, (*data)->d_size, &reader.addresses, &binary->records);
  for (uint32_t i = 0; i < binary->manifests.count; i++)
    map_intern(job, &binary->manifest_by_key, binary->manifests.items[i].key, i);
  check_for_losses(job, binary, file->path);
  return *binary;
}

const Manifest *manifest_of(const Binary *binary, const Record *record) {
  uint32_t index = map_get(&binary->manifest_by_key, record->module);
  return index == NONE ? NULL : &binary->manifests.items[index];
}

uint32_t count_outcome(const Binary *binary, Outcome outcome) {
  uint32_t count = 0;
  FOR_EACH (record, binary->records)
    count += record->outcome == outcome;
  return count;
}

bool has_note(const Binary *binary, ModuleState state) {
  FOR_EACH (note, binary->notes)
    if (note->state == state)
      return true;
  return false;
}

void require_symbols(Job *job, const Binary *binary) {
  if (!binary->has_symbols)
    job_fail(job, "it is stripped; give the binary as it was linked, before strip and without -s");
}

static bool owes_records(const Binary *binary) {
  FOR_EACH (manifest, binary->manifests)
    FOR_EACH (function, manifest->functions)
      if (function->owes_record)
        return true;
  return false;
}

void require_records(Job *job, const Binary *binary) {
  FOR_EACH (record, binary->records)
    if (record->entry_count > 0)
      return;
  if (has_note(binary, MODULE_AWAITS_LINK))
    job_fail(job, "%s", LINK_LACKED_PLUGIN);
  if (has_note(binary, MODULE_UNSUPPORTED))
    job_fail(job, "nothing was laid out: pgoco does not support its target");
  if (count_outcome(binary, OUTCOME_UNPROFILED) > count_outcome(binary, OUTCOME_STALE))
    job_fail(job, "the profile has none of its functions: %s", NEVER_TRAINED);
  if (count_outcome(binary, OUTCOME_STALE) > 0)
    job_fail(job, "its profile is stale or is another program's: it fits no function that ran; "
                  "train again");
  if (binary->manifests.count && !owes_records(binary))
    job_fail(job, "none of its functions that had the plugin ran in training; train on work that "
                  "runs it, and compile every file with the plugin");
  if (has_note(binary, MODULE_PROFILED))
    job_fail(job,
             "the plugin had a profile, but recorded no function; compile with -O1 or more and "
             "without -pgoco-record=false, train on work that runs this code, and keep the "
             "section " RECORD_SECTION);
  if (has_note(binary, MODULE_ESTIMATED))
    job_fail(job, "the plugin had no profile, so its counts were estimated; for true ones, use "
                  "pgoco build or compile with -fprofile-use=FILE");
  if (has_note(binary, MODULE_UNPROFILED))
    job_fail(job, "the plugin had no profile; compile with -fprofile-use=FILE");
  require_symbols(job, binary);
  job_fail(job, "it was built without the plugin, or with -pgoco-enable=false; compile and link "
                "with --config=pgoco.cfg");
}

uint32_t symbol_at(const Binary *binary, uint64_t address) {
  const Symbol *symbols = binary->symbols.items;
  uint32_t low = 0;
  for (uint32_t high = binary->symbols.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (symbols[middle].address <= address)
      low = middle + 1;
    else
      high = middle;
  }
  uint32_t found = NONE;
  for (uint32_t at = low; at > 0 && symbols[at - 1].address == symbols[low - 1].address; at--)
    if (address - symbols[at - 1].address < symbols[at - 1].size)
      found = at - 1;
  return found;
}
