#include "formats/pass_log.h"

#include "formats/checksum.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct Reader {
  PassLog log;
  Map pass_indices;
  uint32_t first_function; // of the present one of the joined logs
  bool awaits_end;
  const char *log_begin, *row_begin; // in the text as it was before it was cut up
  size_t line;
  char *rest; // of the line
} Reader;

const char *pass_result_name(uint32_t index) {
  static const char *const NAMES[] = {"unchanged", "changed", "skipped"};
  return index < COUNT_OF(NAMES) ? NAMES[index] : NULL;
}

bool is_pass_log(const File *file) {
  const char *text = file->bytes + strspn(file->bytes, "\xef\xbb\xbf \t\r\n");
  return strncasecmp(text, PASS_LOG_MAGIC, strlen(PASS_LOG_MAGIC)) == 0;
}

// It goes by the words of each row, so that an editor may change the white space.
static uint64_t checksum_of(const char *begin, const char *end) {
  uint64_t checksum = 0;
  bool is_row_empty = true;
  for (const char *at = begin; at < end;) {
    size_t length = strcspn(at, " \t\r\n");
    if (length)
      checksum = checksum_with(checksum + is_row_empty, hash_bytes(at, length));
    is_row_empty = *at == '\n' || (is_row_empty && !length);
    at += MAX(length, 1);
  }
  return checksum;
}

const char *pass_log_end(Job *job, const char *rows) {
  return formatted(job, "end\t%" PRIu64 "\n", checksum_of(rows, rows + strlen(rows)));
}

static _Noreturn void refuse(Job *job, const Reader *reader, const char *problem) {
  job_fail(job, "line %zu: %s", reader->line, problem);
}

static char *read_field(Job *job, Reader *reader) {
  if (!reader->rest)
    refuse(job, reader, "a field is missing");
  char *field = strsep(&reader->rest, " \t");
  if (reader->rest)
    reader->rest += strspn(reader->rest, " \t");
  return field;
}

static uint32_t read_count(Job *job, Reader *reader) {
  const char *field = read_field(job, reader);
  uint64_t count = 0;
  if (!parse_count(field, &count) || count >= NONE)
    refuse(job, reader, formatted(job, "'%.40s' is not a count", field));
  return (uint32_t)count;
}

static void require_end(Job *job, const Reader *reader) {
  if (reader->awaits_end)
    refuse(job, reader, "the log before here is cut short: it has no row 'end'");
}

static void read_end(Job *job, Reader *reader) {
  uint64_t stored = 0;
  if (!parse_count(read_field(job, reader), &stored) || reader->rest ||
      stored != checksum_of(reader->log_begin, reader->row_begin))
    refuse(job, reader,
           "the log that ends here is damaged: its checksum does not match; if you edited it, "
           "remove this row and make its version 1");
  reader->awaits_end = false;
  reader->log_begin = NULL;
}

static void read_header(Job *job, Reader *reader) {
  require_end(job, reader);
  uint32_t version = read_count(job, reader);
  if (version < 1 || version > PASS_LOG_VERSION)
    refuse(job, reader,
           formatted(job, "the log has version %u, and this pgoco reads 1 to %d", version,
                     PASS_LOG_VERSION));
  reader->first_function = reader->log.functions.count;
  reader->awaits_end = version > 1;
  reader->log_begin = reader->row_begin;
}

static void read_feature_names(Job *job, Reader *reader) {
  Names *names = &reader->log.features;
  bool is_first = !names->count;
  for (uint32_t i = 0; reader->rest || i < names->count; i++) {
    const char *name = read_field(job, reader);
    if (is_first)
      PUSH(job, *names, name);
    else if (i >= names->count || strcmp(name, names->items[i]) != 0)
      refuse(job, reader, "the joined logs have different features");
  }
}

static void read_function(Job *job, Reader *reader) {
  if (read_count(job, reader) != reader->log.functions.count - reader->first_function)
    refuse(job, reader, "the functions are not numbered in order");
  PUSH(job, reader->log.functions, {reader->rest ? reader->rest : ""});
}

static uint32_t read_pass_name(Job *job, Reader *reader) {
  Names *passes = &reader->log.passes;
  const char *name = read_field(job, reader);
  uint32_t pass =
      map_intern(job, &reader->pass_indices, hash_bytes(name, strlen(name)), passes->count);
  if (pass == MOST_LOGGED_PASSES)
    refuse(job, reader, formatted(job, "there are over %d different passes", MOST_LOGGED_PASSES));
  if (pass == passes->count)
    PUSH(job, *passes, name);
  return pass;
}

static PassResult read_result(Job *job, Reader *reader) {
  const char *name = read_field(job, reader);
  for (uint32_t result = 0; pass_result_name(result); result++)
    if (strcasecmp(name, pass_result_name(result)) == 0)
      return result;
  refuse(job, reader, formatted(job, "'%.40s' is not the result of a pass", name));
}

static const uint32_t *read_features(Job *job, Reader *reader) {
  uint32_t *values = NEW(job, uint32_t, reader->log.features.count);
  for (uint32_t i = 0; i < reader->log.features.count; i++)
    values[i] = read_count(job, reader);
  if (reader->rest)
    refuse(job, reader, "there are more values than features");
  return values;
}

static void read_run(Job *job, Reader *reader) {
  uint32_t number = read_count(job, reader);
  if (number >= reader->log.functions.count - reader->first_function)
    refuse(job, reader, formatted(job, "function %u has not been named", number));
  LoggedFunction *function = &reader->log.functions.items[reader->first_function + number];
  PassRun run = {.pass = read_pass_name(job, reader)};
  run.result = read_result(job, reader);
  if (!reader->rest && !function->runs.count)
    refuse(job, reader, "a function's first pass has no features");
  run.features = reader->rest ? read_features(job, reader)
                              : function->runs.items[function->runs.count - 1].features;
  PUSH(job, function->runs, run);
}

static void read_row(Job *job, Reader *reader) {
  static const struct {
    const char *name;
    void (*read)(Job *, Reader *);
  } ROWS[] = {{"pass", read_run}, {"ask"},
              {"look"},           {"function", read_function},
              {"clues"},          {"features", read_feature_names},
              {"end", read_end},  {PASS_LOG_MAGIC, read_header}};
  const char *name = read_field(job, reader);
  uint32_t kind = 0;
  while (kind < COUNT_OF(ROWS) && strcasecmp(name, ROWS[kind].name) != 0)
    kind++;
  if (kind == COUNT_OF(ROWS))
    refuse(job, reader, formatted(job, "no row begins with '%.40s'", name));
  if (!reader->log_begin && ROWS[kind].read != read_header)
    refuse(job, reader, "the row belongs to no log");
  if (ROWS[kind].read)
    ROWS[kind].read(job, reader);
}

PassLog pass_log_read(Job *job, const File *file) {
  const char *original = file_text(job, file);
  if (!is_pass_log(file))
    job_fail(job, "it is not a pass log");
  char *copy = string_copy(job, original, strlen(original));
  Reader reader = {0};
  for (char *text = copy; text;) {
    reader.line++;
    // Each of the joined logs may open with a byte order mark.
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
      text += strlen(BYTE_ORDER_MARK);
    reader.row_begin = original + (text - copy);
    reader.rest = trimmed(strsep(&text, "\n"));
    if (*reader.rest)
      read_row(job, &reader);
  }
  require_end(job, &reader);
  return reader.log;
}
