#include "formats/call_text.h"

#include "support/map.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

enum { UNKNOWN_SIZE = 64 };

static const char BLANKS[] = " \t\v\f";

typedef struct Parser {
  Job *job;
  char *rest;
  uint32_t line_number;
  Program program;
  Map by_name;
} Parser;

// The next line, trimmed, and empty for a comment. Null at the end.
static char *next_line(Parser *parser) {
  char *line = parser->rest;
  if (!line)
    return NULL;
  char *end = line + strcspn(line, "\r\n");
  parser->rest = !*end ? NULL : end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1);
  parser->line_number++;
  *end = '\0';
  line = trimmed(line);
  return *line == '#' ? end : line;
}

static uint64_t hash_string(const char *string) {
  return hash_bytes(string, strlen(string));
}

static uint32_t function_named(Parser *parser, const char *name) {
  uint32_t fresh = parser->program.functions.count;
  uint32_t index = map_intern(parser->job, &parser->by_name, hash_string(name), fresh);
  if (index == fresh)
    PUSH(parser->job, parser->program.functions, {name, UNKNOWN_SIZE});
  if (index == GRAPH_MAX_NODES)
    job_fail(parser->job, "it names more than the limit of %d functions", GRAPH_MAX_NODES);
  return index;
}

// ---- caller callee count ----

static void parse_call(Parser *parser, char *line) {
  char *position = NULL;
  const char *caller = strtok_r(line, BLANKS, &position);
  const char *callee = strtok_r(NULL, BLANKS, &position);
  const char *count_text = strtok_r(NULL, BLANKS, &position);
  uint64_t count = 0;
  if (!count_text || strtok_r(NULL, BLANKS, &position))
    job_fail(parser->job, "line %u has too %s words; write each call as 'caller callee count'",
             parser->line_number, count_text ? "many" : "few");
  if (!parse_count(count_text, &count))
    job_fail(parser->job, "line %u: the count '%.40s' is not a whole number from 0 to 2^64 - 1",
             parser->line_number, printable(parser->job, count_text));
  if (!fits_ordering_file(caller) || !fits_ordering_file(callee))
    job_fail(parser->job, "line %u: lld cannot order a name that begins with '#'",
             parser->line_number);
  uint32_t from = function_named(parser, caller);
  PUSH(parser->job, parser->program.sites,
       {from, function_named(parser, callee), NONE, (double)count});
}

// ---- perf script ----
//
//   redis-server  9134  2559.158729:    5000000 cpu-clock:
//               1154 dictFind+0x24 (/usr/bin/redis-server)
//               117d lookupKey+0x1d (/usr/bin/redis-server)

typedef struct Frame {
  const char *symbol; // null between two stacks
  const char *file;
} Frame;

typedef LIST(Frame) FrameList;

// A sample's time, as in " 2559.158729:".
static bool has_time(const char *line) {
  for (const char *dot = strchr(line, '.'); dot; dot = strchr(dot + 1, '.')) {
    size_t digits = strspn(dot + 1, "0123456789");
    if (dot > line && isdigit((unsigned char)dot[-1]) && digits >= 6 && dot[1 + digits] == ':')
      return true;
  }
  return false;
}

static bool starts_with_address(const char *line) {
  size_t digits = strspn(line, "0123456789abcdef");
  return digits > 0 && isblank((unsigned char)line[digits]);
}

// A sample with its time, or a frame with its file in brackets.
static bool is_from_perf(const char *line) {
  return has_time(line) || (starts_with_address(line) && line[strlen(line) - 1] == ')');
}

static Frame parse_frame(char *line) {
  if (!starts_with_address(line) || has_time(line))
    return (Frame){0};
  char *symbol = trimmed(line + strcspn(line, BLANKS));
  char *file = strstr(symbol, " (");
  if (file)
    *file++ = '\0';
  char *offset = strstr(symbol, "+0x");
  if (offset)
    *offset = '\0';
  return (Frame){symbol, file ? file : ""};
}

// Stacks also pass through libraries and the kernel. The program is the file with the most frames,
// where a library counts only if nothing else does.
static const char *main_file(Job *job, FrameList frames) {
  Map by_name = {0};
  double *weights = NEW(job, double, frames.count);
  const char *best = NULL;
  double most = 0;
  FOR_EACH (frame, frames) {
    if (!frame->symbol || strncmp(frame->file, "([", 2) == 0)
      continue;
    uint32_t index = map_intern(job, &by_name, hash_string(frame->file), by_name.count);
    weights[index] += strstr(frame->file, ".so") ? 0x1p-32 : 1;
    if (weights[index] > most) {
      most = weights[index];
      best = frame->file;
    }
  }
  if (!best)
    job_fail(job, "its samples have no call stacks; record them with 'perf record -g'");
  return best;
}

// Each pair of neighbouring frames counts as one call.
static void parse_stacks(Parser *parser, char *line) {
  FrameList frames = {0};
  for (; line; line = next_line(parser)) {
    Frame frame = parse_frame(line);
    if (!frame.symbol || strcmp(frame.file, "(inlined)") != 0)
      PUSH(parser->job, frames, frame);
  }
  const char *file = main_file(parser->job, frames);
  uint32_t callee = NONE;
  FOR_EACH (frame, frames) {
    bool is_known = frame->symbol && strcmp(frame->file, file) == 0 && *frame->symbol != '[' &&
                    fits_ordering_file(frame->symbol) && !strstr(frame->symbol, "@plt");
    if (is_known && strpbrk(frame->symbol, " :<("))
      job_fail(parser->job, "the name '%.60s' is no symbol; run 'perf script --no-demangle'",
               printable(parser->job, frame->symbol));
    uint32_t caller = is_known ? function_named(parser, frame->symbol) : NONE;
    if (caller != NONE)
      parser->program.functions.items[caller].entry_count++;
    if (caller != NONE && callee != NONE)
      PUSH(parser->job, parser->program.sites, {caller, callee, NONE, 1});
    callee = caller;
  }
  if (!parser->program.functions.count)
    job_fail(parser->job, "its stacks name no function; sample a binary that is not stripped");
}

// Samples repeat the same few calls millions of times.
static void merge_sites(Job *job, Program *program) {
  JobMark scratch = job_mark(job);
  Map by_pair = {0};
  uint32_t count = 0;
  FOR_EACH (site, program->sites) {
    uint32_t index = map_intern(job, &by_pair, pair_key(site->caller, site->callee), count);
    if (index == count)
      program->sites.items[count++] = *site;
    else
      program->sites.items[index].count += site->count;
  }
  program->sites.count = count;
  job_release(job, scratch);
}

Program call_text_parse(Job *job, char *text) {
  Parser parser = {job, text};
  char *line = next_line(&parser);
  while (line && !*line)
    line = next_line(&parser);
  if (!line)
    job_fail(job, "it holds no call; write each one as 'caller callee count'");
  if (is_from_perf(line))
    parse_stacks(&parser, line);
  else
    for (; line; line = next_line(&parser))
      if (*line)
        parse_call(&parser, line);
  merge_sites(job, &parser.program);
  return parser.program;
}

bool fits_ordering_file(const char *name) {
  return *name && *name != '#' && !strpbrk(name, "\r\n") && !isspace((unsigned char)*name) &&
         !isspace((unsigned char)name[strlen(name) - 1]);
}

const char *ordering_file(Job *job, const Program *program, const uint32_t *order) {
  Text text = {0};
  for (uint32_t at = 0; at < program->functions.count; at++)
    text_add(job, &text, "%s\n", program->functions.items[order[at]].name);
  return text_string(&text);
}
