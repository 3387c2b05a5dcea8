#include "formats/record.h"

#include "formats/checksum.h"
#include "solvers/machine/function.h"
#include "support/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
  RECORD_FORMAT = 3,
  MANIFEST_FORMAT = 2,
  WORD_BYTES = 8,
  OFFSET_BYTES = 4,
  SHORT_HASH_MASK = (1 << 21) - 1
};

static const double MAX_COUNT = 0x1p62;

static const char NOTE_PREFIX[] = "pgoco ";
static const char *const STATE_TEXT[MODULE_STATE_COUNT] = {
    [MODULE_PROFILED] = " (with a profile)",
    [MODULE_UNPROFILED] = " (without a profile)",
    [MODULE_ESTIMATED] = " (with estimated counts)",
    [MODULE_AWAITS_LINK] = " (awaits the plugin in an LTO link)",
    [MODULE_UNSUPPORTED] = " (for an unsupported target)"};

uint64_t symbol_key(const char *name) {
  return hash_bytes(name, strcspn(name, "@"));
}

// Cut to 21 bits, which take three bytes of a record.
static uint32_t short_hash(const char *name) {
  return scramble(checksum_of_name(name)) & SHORT_HASH_MASK;
}

uint32_t step_key(const char *name) {
  return short_hash(name);
}

uint32_t module_key(const char *first_symbol) {
  return MAX(1, short_hash(first_symbol));
}

// ---- Writing ----

typedef struct Writer {
  Job *job;
  Text text;
  uint64_t checksum;
} Writer;

// Writes the byte as an octal escape in a string, which an assembler reads many times faster than a
// number.
static void put_byte(Writer *writer, uint8_t byte) {
  PUSH(writer->job, writer->text, '\\');
  for (int shift = 6; shift >= 0; shift -= 3)
    PUSH(writer->job, writer->text, (char)('0' + (byte >> shift & 7)));
}

static void put(Writer *writer, uint64_t number) {
  writer->checksum = checksum_with(writer->checksum, number);
  for (; number >= 0x80; number >>= 7)
    put_byte(writer, (uint8_t)(number | 0x80));
  put_byte(writer, (uint8_t)number);
}

static void put_count(Writer *writer, double count) {
  put(writer, count < NEVER ? 0 : (uint64_t)MAX(1, round(MIN(count, MAX_COUNT))));
}

// Ends the entry, and returns all its numbers as the contents of a string.
static const char *sealed(Writer *writer) {
  put(writer, writer->checksum & SHORT_HASH_MASK);
  return string_copy(writer->job, writer->text.items, writer->text.count);
}

// "o" ties the section to the one that holds the label, and "?" puts it in the same group.
static const char *tied_section(Job *job, const char *name, const char *label, const char *body) {
  return formatted(job, "\t.pushsection %s,\"o?\",%%progbits,%s\n%s\n\t.popsection", name, label,
                   body);
}

// The checksum cannot cover what the linker fills in, so that is there twice.
const char *record_assembly(Job *job, const Record *record, const char *label) {
  Writer writer = {job};
  put(&writer, record->outcome);
  put(&writer, record->profile_key);
  put(&writer, record->alignment);
  put_count(&writer, record->entry_count);
  put(&writer, record->spans.count);
  FOR_EACH (span, record->spans) {
    put(&writer, span->size);
    put_count(&writer, span->count);
  }
  put(&writer, record->calls.count);
  FOR_EACH (call, record->calls) {
    put(&writer, call->callee);
    put(&writer, call->is_indirect);
    put(&writer, call->offset);
    put_count(&writer, call->count);
  }
  put(&writer, record->module);
  put_count(&writer, record->block_runs);
  put_count(&writer, record->taken_before);
  put_count(&writer, record->taken_after);
  put(&writer, record->steps.count);
  FOR_EACH (step, record->steps) {
    put(&writer, step->key);
    put(&writer, step->count);
  }
  put(&writer, record->size_before);
  put(&writer, record->kinds);
  put(&writer, record->had_lto);
  put(&writer, record->is_misfit);
  put_count(&writer, record->jumps.runs);
  put(&writer, record->jumps.sites);
  put(&writer, record->jumps.targets);
  const char *place = formatted(job, "%s_address", label);
  const char *address = formatted(job, "%s:\n\t.dc.a %s, %s", place, label, label);
  const char *fields = formatted(job, "\t.byte %d\n\t.long %s, %s\n\t.ascii \"%s\"", RECORD_FORMAT,
                                 place, place, sealed(&writer));
  return formatted(job, "%s\n%s", tied_section(job, ADDRESS_SECTION, label, address),
                   tied_section(job, RECORD_SECTION, label, fields));
}

const char *manifest_assembly(Job *job, const Manifest *manifest) {
  Writer writer = {job};
  put(&writer, manifest->key);
  put_count(&writer, manifest->profile_count);
  put_count(&writer, manifest->profile_functions);
  put(&writer, manifest->notes.count);
  FOR_EACH (note, manifest->notes)
    put(&writer, *note);
  put(&writer, manifest->functions.count);
  FOR_EACH (function, manifest->functions) {
    put(&writer, function->key);
    put(&writer, function->is_static);
    put(&writer, function->owes_record);
  }
  return formatted(job,
                   "\t.pushsection " MANIFEST_SECTION ",\"\",%%progbits\n"
                   "\t.byte %d\n"
                   "\t.ascii \"%s\"\n"
                   "\t.popsection",
                   MANIFEST_FORMAT, sealed(&writer));
}

// ---- Reading ----

typedef struct Reader {
  Job *job;
  const char *section;
  const unsigned char *bytes;
  size_t size, at;
  uint64_t checksum;
} Reader;

static _Noreturn void refuse(const Reader *reader) {
  job_fail(reader->job, "its section %s is damaged near byte %zu; link it again", reader->section,
           reader->at);
}

static uint64_t take_byte(Reader *reader) {
  if (reader->at >= reader->size)
    refuse(reader);
  return reader->bytes[reader->at++];
}

static uint64_t take_word(Reader *reader, uint32_t bytes) {
  uint64_t word = 0;
  for (uint32_t i = 0; i < bytes; i++)
    word |= take_byte(reader) << 8 * i;
  return word;
}

static uint64_t take_word_twice(Reader *reader, uint32_t bytes) {
  uint64_t word = take_word(reader, bytes);
  if (take_word(reader, bytes) != word)
    refuse(reader);
  return word;
}

static uint64_t take(Reader *reader, uint64_t most) {
  uint64_t number = 0;
  for (uint64_t shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
    byte = take_byte(reader);
    if (shift == 63 && byte > 1)
      refuse(reader);
    number |= (byte & 0x7f) << shift;
  }
  if (number > most)
    refuse(reader);
  reader->checksum = checksum_with(reader->checksum, number);
  return number;
}

static uint32_t take_index(Reader *reader) {
  return (uint32_t)take(reader, INT32_MAX);
}

static double take_count(Reader *reader) {
  return (double)take(reader, (uint64_t)MAX_COUNT);
}

static uint64_t take_format(Reader *reader, uint64_t oldest, int newest) {
  uint64_t format = take_byte(reader);
  if (format < oldest || format > (uint64_t)newest)
    job_fail(reader->job,
             "its section %s is damaged, or is from a later release (format %" PRIu64
             ", not %d); build it again with pgoco " PGOCO_VERSION,
             reader->section, format, newest);
  reader->checksum = 0;
  return format;
}

static void take_checksum(Reader *reader) {
  uint64_t expected = reader->checksum & SHORT_HASH_MASK;
  if (take(reader, SHORT_HASH_MASK) != expected)
    refuse(reader);
}

static void take_fields_of_format_2(Reader *reader, Record *record) {
  record->module = take_index(reader);
  record->block_runs = take_count(reader);
  record->taken_before = take_count(reader);
  record->taken_after = take_count(reader);
  for (uint32_t left = take_index(reader); left > 0; left--) {
    uint32_t key = take_index(reader);
    PUSH(reader->job, record->steps, {key, (uint32_t)take(reader, UINT32_MAX)});
  }
}

static void take_fields_of_format_3(Reader *reader, Record *record) {
  record->size_before = take_index(reader);
  record->kinds = take_index(reader);
  record->had_lto = take(reader, true);
  record->is_misfit = take(reader, true);
  record->jumps.runs = take_count(reader);
  record->jumps.sites = take_index(reader);
  record->jumps.targets = take_index(reader);
}

static uint64_t take_address(Reader *reader, const Addresses *addresses) {
  Reader entry = {reader->job, ADDRESS_SECTION, addresses->bytes, addresses->size,
                  .at = take_word_twice(reader, OFFSET_BYTES)};
  return take_word_twice(&entry, WORD_BYTES);
}

static Record take_record(Reader *reader, const Addresses *addresses) {
  uint64_t format = take_format(reader, 1, RECORD_FORMAT);
  Record record = {.format = (uint32_t)format,
                   .address = format >= 2 ? take_address(reader, addresses)
                                          : take_word(reader, WORD_BYTES)};
  record.outcome = (Outcome)take(reader, OUTCOME_COUNT - 1);
  record.profile_key = take(reader, UINT64_MAX);
  record.alignment = take_index(reader);
  if (record.alignment & (record.alignment - 1))
    refuse(reader);
  record.entry_count = take_count(reader);
  for (uint32_t left = take_index(reader); left > 0; left--) {
    uint32_t size = (uint32_t)take(reader, INT32_MAX - record.size);
    record.size += size;
    PUSH(reader->job, record.spans, {size, take_count(reader)});
  }
  for (uint32_t left = take_index(reader); left > 0; left--) {
    RecordedCall call = {.callee = take(reader, UINT64_MAX)};
    call.is_indirect = take(reader, true);
    call.offset = take_index(reader);
    call.count = take_count(reader);
    PUSH(reader->job, record.calls, call);
  }
  if (format >= 2)
    take_fields_of_format_2(reader, &record);
  if (format >= 3)
    take_fields_of_format_3(reader, &record);
  take_checksum(reader);
  return record;
}

void records_parse(Job *job, const unsigned char *bytes, size_t size, const Addresses *addresses,
                   RecordList *records) {
  for (Reader reader = {job, RECORD_SECTION, bytes, size}; reader.at < size;) {
    Record record = take_record(&reader, addresses);
    if (record.address >= MAX(addresses->code_begin, 1))
      PUSH(job, *records, record);
  }
}

static Manifest take_manifest(Reader *reader) {
  take_format(reader, MANIFEST_FORMAT, MANIFEST_FORMAT);
  Manifest manifest = {.key = take_index(reader)};
  manifest.profile_count = take_count(reader);
  manifest.profile_functions = take_count(reader);
  for (uint32_t left = take_index(reader); left > 0; left--)
    PUSH(reader->job, manifest.notes, take(reader, UINT64_MAX));
  for (uint32_t left = take_index(reader); left > 0; left--) {
    ListedFunction function = {.key = take(reader, UINT64_MAX)};
    function.is_static = take(reader, true);
    function.owes_record = take(reader, true);
    PUSH(reader->job, manifest.functions, function);
  }
  take_checksum(reader);
  return manifest;
}

void manifests_parse(Job *job, const unsigned char *bytes, size_t size, ManifestList *manifests) {
  for (Reader reader = {job, MANIFEST_SECTION, bytes, size}; reader.at < size;)
    PUSH(job, *manifests, take_manifest(&reader));
}

KeyList statics_parse(Job *job, const unsigned char *bytes, size_t size) {
  KeyList keys = {0};
  for (Reader reader = {job, STATICS_SECTION, bytes, size}; reader.at < size;)
    PUSH(job, keys, take_word(&reader, WORD_BYTES));
  return keys;
}

// ---- Sizes and heat ----

uint32_t offset_to_size(const Record *record, uint64_t offset, uint32_t size) {
  return record->size ? (uint32_t)(MIN(offset, record->size) * size / record->size) : size;
}

SpanList spans_to_size(Job *job, const Record *record, uint32_t size) {
  SpanList spans = {0};
  uint64_t estimated_end = 0;
  uint32_t begin = 0;
  FOR_EACH (span, record->spans) {
    estimated_end += span->size;
    uint32_t end = offset_to_size(record, estimated_end, size);
    PUSH(job, spans, {end - begin, span->count});
    begin = end;
  }
  return spans;
}

double record_heat(const Record *record) {
  double heat = 0;
  FOR_EACH (span, record->spans)
    heat += span->size * span->count;
  return heat;
}

// ---- Notes ----

const char *note_text(Job *job, ModuleState state, const char *settings) {
  int length = (int)strlen(settings);
  if (length && settings[length - 1] == ';')
    length--;
  return formatted(job, "%s" PGOCO_VERSION "%s%s%.*s", NOTE_PREFIX, STATE_TEXT[state],
                   length ? " " : "", length, settings);
}

uint64_t note_key(const char *text) {
  return checksum_of_name(text);
}

bool note_parse(Job *job, const char *text, Note *note) {
  if (strncmp(text, NOTE_PREFIX, strlen(NOTE_PREFIX)) != 0)
    return false;
  const char *version = text + strlen(NOTE_PREFIX);
  size_t version_length = strcspn(version, " ");
  for (ModuleState state = 0; state < MODULE_STATE_COUNT; state++) {
    if (strncmp(version + version_length, STATE_TEXT[state], strlen(STATE_TEXT[state])) != 0)
      continue;
    const char *settings = version + version_length + strlen(STATE_TEXT[state]);
    *note = (Note){string_copy(job, version, version_length), state, settings + (*settings == ' ')};
    return true;
  }
  return false;
}
