#include "cycle/request.h"

#include "support/file.h"

#include <fnmatch.h>
#include <string.h>

// Each list is a pattern of the shell's, with alternatives.
static const char TAKE_NEXT_WORD[] =
    "@(-[oxABDILTUelmuz]|-M[FJQT]|-X*|-include|-include-pch|-imacros|-idirafter|-iprefix|-iquote|"
    "-isysroot|-isystem|-iwithprefix*|-mllvm|-target|--param|--sysroot)";
static const char MAKE_NO_CODE[] =
    "@(-E|-M|-MM|-fsyntax-only|-###|--version|-print-*|-dump@(machine|version))";
static const char OTHER_TARGETS[] = "@(-m16|-m32|-mx32|-target|--target=*)";
static const char PROFILE_FLAGS[] = "-f?(cs-)profile-?(instr-)@(generate|use)?(=*)";
static const char HEADERS[] = "*.@(h|hh|hpp|hxx|h++|H)";
static const char LINKER_INPUTS[] = "*.@(o|lo|a|so|so.*)";
static const char GCC_TUNING[] =
    "-f?(no-)@(aggressive-loop-optimizations|conserve-stack|crossjumping|devirtualize*|graphite*|"
    "ipa-*|lifetime-dse*|loop-@(block|nest-optimize|parallelize-all|strip-mine)|lto-partition=*|"
    "move-loop-invariants|partial-inlining|predictive-commoning|sched-*|toplevel-reorder|"
    "tree-!(vectorize|slp-vectorize)|var-tracking*|vect-cost-model*)";

// Where Autoconf, CMake and Meson try the compiler out. They record what it says and which
// libraries it links, so they must meet a plain one.
static const char PROBES[] =
    "*/@(conftest*([!/])|CMakeFiles/@(CMakeScratch|CMakeTmp|*/CompilerId*)/*|meson-private/*)";

static bool matches(const char *pattern, const char *string) {
  return fnmatch(pattern, string, FNM_EXTMATCH) == 0;
}

bool is_gcc_tuning(const char *argument) {
  return matches(GCC_TUNING, argument);
}

typedef struct Reader {
  Request request;
  StringList inputs;
  const char *output;
  const char *language; // of the inputs that follow, by -x
  const char *suffix;   // of the outputs; null for a link
  uint32_t headers, sources;
  bool makes_no_code, is_at_o0;
} Reader;

static void read_input(Job *job, Reader *reader, const char *path) {
  bool goes_by_name = strcmp(reader->language, "none") == 0;
  PUSH(job, reader->inputs, path);
  reader->headers += goes_by_name ? matches(HEADERS, path) : matches("*-header", reader->language);
  reader->sources += !goes_by_name || !matches(LINKER_INPUTS, path);
}

// `value` is the next word if the option takes that, or else what follows its first letter.
static void read_option(Reader *reader, const char *option, const char *value) {
  Request *request = &reader->request;
  if (matches("-o*", option))
    reader->output = value;
  else if (matches("-x*", option))
    reader->language = value;
  else if (matches("-O*", option))
    reader->is_at_o0 = matches("-O0", option);
  else if (matches("-[cS]", option))
    reader->suffix = option[1] == 'c' ? "o" : "s";
  else if (matches("-f?(no-)lto?(=*)", option))
    request->refuses_lto = matches("-fno-*", option);
  else if (matches(PROFILE_FLAGS, option))
    request->profile_flag = option;
  reader->makes_no_code |= matches(MAKE_NO_CODE, option);
  request->is_partial_link |= matches("@(-r|-Wl,-r|-Wl,--relocatable)", option);
  request->is_for_other_target |= matches(OTHER_TARGETS, option);
}

static void add_outputs(Job *job, Reader *reader) {
  StringList *outputs = &reader->request.outputs;
  if (reader->output || !reader->suffix) {
    PUSH(job, *outputs, absolute_path(job, reader->output ? reader->output : "a.out"));
    return;
  }
  FOR_EACH (input, reader->inputs) {
    const char *name = basename(*input);
    const char *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    PUSH(job, *outputs,
         absolute_path(job, formatted(job, "%.*s.%s", length, name, reader->suffix)));
  }
}

static bool is_probe(Job *job, const Reader *reader) {
  FOR_EACH (input, reader->inputs)
    if (matches(PROBES, absolute_path(job, *input)))
      return true;
  FOR_EACH (output, reader->request.outputs)
    if (matches(PROBES, *output) || strcmp(*output, "/dev/null") == 0)
      return true;
  return false;
}

static Goal goal_of(const Reader *reader) {
  if (reader->makes_no_code || !reader->inputs.count || reader->request.is_probe)
    return GOAL_ANSWER;
  if (reader->headers == reader->inputs.count)
    return GOAL_HEADER;
  return reader->suffix ? GOAL_OBJECTS : GOAL_LINK;
}

Request request_read(Job *job, StringList arguments) {
  Reader reader = {.language = "none"};
  for (uint32_t at = 0; at < arguments.count; at++) {
    const char *word = arguments.items[at];
    bool takes_next = matches(TAKE_NEXT_WORD, word) && at + 1 < arguments.count;
    if (word[0] != '-' || !word[1])
      read_input(job, &reader, word);
    else
      read_option(&reader, word, takes_next ? arguments.items[++at] : word + 2);
  }
  add_outputs(job, &reader);
  reader.request.refuses_lto |= reader.suffix && *reader.suffix == 's'; // the build may edit it
  reader.request.is_probe = is_probe(job, &reader);
  reader.request.goal = goal_of(&reader);
  if (reader.request.goal == GOAL_HEADER && reader.headers == 1 && !reader.output)
    reader.request.lone_header = reader.inputs.items[0];
  reader.request.optimises = reader.sources && !reader.is_at_o0;
  return reader.request;
}
