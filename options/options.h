// The options of every interface, as one struct and one table. options.def lists them.
#ifndef PGOCO_OPTIONS_OPTIONS_H
#define PGOCO_OPTIONS_OPTIONS_H

#include "support/job.h"

// Where an option is accepted.
typedef enum Scope {
  FOR_BUILD = 1 << 0,     // -mllvm -pgoco-NAME
  FOR_BBREORDER = 1 << 1, // pgo-co-bbreorder<NAME>
  FOR_LIBRARY = 1 << 2,   // pgoco_order_blocks
  FOR_SOLVE = 1 << 3,     // pgoco solve --NAME
  FOR_INSPECT = 1 << 4,
  FOR_EXTRACT = 1 << 5,
  FOR_PLOT = 1 << 6,
  FOR_ORDER = 1 << 7,
  FOR_CHECK = 1 << 8,
  FOR_FUNCORDER = 1 << 9,      // pgo-co-funcorder<NAME>
  FOR_ORDER_LIBRARY = 1 << 10, // pgoco_order_functions
  FOR_PHASES = 1 << 11,        // pgo-co-phases<NAME>
  FOR_PREDICT = 1 << 12,       // pgo-co-predict<NAME>
  FOR_CYCLE = 1 << 13,         // pgoco build
  FOR_COMPARE = 1 << 14,
  FOR_REPORT = 1 << 15,
  FOR_VERDICT = FOR_CHECK | FOR_CYCLE | FOR_REPORT,
  FOR_FUNCTION_ORDER = FOR_ORDER | FOR_FUNCORDER | FOR_ORDER_LIBRARY,
  FOR_BLOCKS = FOR_BUILD | FOR_BBREORDER | FOR_LIBRARY | FOR_SOLVE | FOR_PLOT,
  FOR_INSTANCES = FOR_INSPECT | FOR_EXTRACT | FOR_SOLVE | FOR_PLOT,
} Scope;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the table is ordered for its readers
typedef struct Options {
#define FLAG(field, ...) bool field;
#define COUNT(field, ...) uint64_t field;
#define REAL(field, ...) double field;
#define CHOICE(field, ...) uint32_t field;
#define SET(field, ...) uint64_t field;
#define TEXT(field, ...) const char *field;
#include "options/options.def"
} Options;

typedef enum OptionKind {
  OPTION_FLAG,
  OPTION_COUNT,
  OPTION_REAL,
  OPTION_CHOICE,
  OPTION_SET,
  OPTION_TEXT
} OptionKind;

// The name at `index` of some table, or null past its end.
typedef const char *NameAt(uint32_t index);

typedef struct Option {
  const char *name;
  const char *help;
  const char *fallback; // the default, as a user would type it
  const char *placeholder;
  NameAt *choices; // of a CHOICE
  NameAt *members; // of a SET
  double least, most;
  size_t offset;
  OptionKind kind;
  unsigned scopes;
} Option;

// Null past the end of the table.
const Option *option_at(uint32_t index);

// Null if `scope` has no such option.
const Option *option_named(const char *name, Scope scope);

// Of a number, in words.
const char *option_range(Job *job, const Option *option);

Options options_default(void);

// An unknown name or value fails the job with a message that lists the valid ones.
void options_set(Job *job, Options *options, Scope scope, const char *name, const char *value);

// The defaults, changed by settings such as "solver=sa;seed=1". A bare name sets a flag.
Options options_parse(Job *job, Scope scope, const char *settings);

// Whether an option of a build has a value. `setting` is "name=value", or the name of a flag.
bool options_hold(const Options *options, const char *setting);

// The index of `name`, in any letter case, among `names`. `what` goes into the failure.
uint32_t choose_by_name(Job *job, NameAt *names, const char *what, const char *name);

const char *names_joined(Job *job, NameAt *names, const char *separator);

#endif
