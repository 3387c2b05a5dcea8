// The commands of the pgoco tool. A new one is a file in commands/, a row in commands.def and a
// Scope. Its flags are the rows of options.def that have that scope.
#ifndef PGOCO_TOOLS_COMMAND_H
#define PGOCO_TOOLS_COMMAND_H

#include "options/options.h"
#include "support/file.h"
#include "support/text.h"

enum { EXIT_MISUSE = 2 };

typedef struct Command Command;

typedef struct GivenFlag {
  const char *name, *value;
} GivenFlag;

// One use of a command.
typedef struct Call {
  const Command *command;
  Options options;
  char **operands;
  uint32_t operand_count;
  LIST(GivenFlag) given; // the flags that the user typed
  int failure_status;    // the exit status if the job fails
} Call;

struct Command {
  const char *name;
  const char *operands; // as the usage line shows them
  const char *summary;
  const char *details; // more for --help, in whole lines; may be null
  Scope scope;
  uint32_t least_operands, most_operands;
  void (*run)(Job *job, Call *call);
};

#define COMMAND(name) extern const Command name;
#include "commands.def"

// Null past the end of the table.
const Command *command_at(uint32_t index);

bool flag_given(const Call *call, const char *name);

// Of a flag that may be repeated.
StringList flag_values(Job *job, const Call *call, const char *name);

// Fails the job with exit status 2: the command line is at fault, not a file.
_Noreturn void misuse(Job *job, Call *call, const char *message);

bool has_output_file(const Call *call);

// It is misuse if the output is one of the operands, by whatever path or link.
void protect_inputs(Job *job, Call *call);

// The same for an input that a flag names.
void protect_input(Job *job, Call *call, const char *path);

// Writes the command's result to --output, or else to the standard output.
void emit(Job *job, const Call *call, const char *text);

// One of the kinds of file that a command takes. Kinds are told apart by content, never by name.
typedef struct InputKind {
  const char *name;
  bool (*matches)(const File *file);
  void (*run)(Job *job, Call *call, const File *file);
} InputKind;

// Reads the first operand, makes it the job's subject, and runs the first kind that matches.
void run_by_kind(Job *job, Call *call, const InputKind *kinds, uint32_t count);

#endif
