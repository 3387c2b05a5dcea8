#include "help.h"

#include <string.h>

enum { HELP_COLUMN = 26, LINE_WIDTH = 90 };

// `term`, and beside it `description`, wrapped between words.
static void add_entry(Job *job, Text *text, const char *term, const char *description) {
  text_add(job, text, "  %-*s", HELP_COLUMN - 3, term);
  int column = MAX(HELP_COLUMN - 1, 2 + (int)strlen(term));
  for (const char *word = description; *word; word += strspn(word, " ")) {
    int length = (int)strcspn(word, " ");
    if (column + 1 + length > LINE_WIDTH || (word == description && column >= HELP_COLUMN)) {
      column = HELP_COLUMN - 1;
      text_add(job, text, "\n%*s", column, "");
    }
    text_add(job, text, " %.*s", length, word);
    column += 1 + length;
    word += length;
  }
  text_add(job, text, "\n");
}

static const char *flag_term(Job *job, const Option *option) {
  const char *short_form = strcmp(option->name, "output") == 0 ? "-o, " : "";
  if (option->kind == OPTION_FLAG)
    return formatted(job, "--%s%s", option->name,
                     strcmp(option->fallback, "true") == 0 ? "[=false]" : "");
  return formatted(job, "%s--%s %s", short_form, option->name,
                   option->choices ? "NAME" : option->placeholder);
}

static const char *flag_description(Job *job, const Option *option) {
  if (option->choices)
    return formatted(job, "%s: %s (default: %s)", option->help,
                     names_joined(job, option->choices, ", "), option->choices(0));
  if (!*option->fallback || strcmp(option->fallback, "false") == 0)
    return option->help;
  return formatted(job, "%s (default: %s)", option->help, option->fallback);
}

const char *general_help(Job *job) {
  Text text = {0};
  text_add(job, &text,
           "Usage: pgoco COMMAND [OPTION...] FILE...\n"
           "The tools of pgoco, a profile-guided code layout plugin for clang.\n\nCommands:\n");
  for (uint32_t i = 0; command_at(i); i++)
    add_entry(job, &text, command_at(i)->name, command_at(i)->summary);
  text_add(job, &text, "\nOptions:\n");
  add_entry(job, &text, "-h, --help", "show this; after a command, show the command's options");
  add_entry(job, &text, "--version", "show the version");
  add_entry(job, &text, "--reference", "list the options of the plugin and the tool, as Markdown");
  add_entry(job, &text, "--steps", "list the plugin's steps in the order in which they run");
  add_entry(job, &text, "--man", "print the manual page, as roff");
  text_add(job, &text, "\nThe exit status is 0 for success, 1 for failure and 2 for misuse.\n");
  return text.items;
}

const char *command_help(Job *job, const Command *command) {
  Text text = {0};
  text_add(job, &text, "Usage: pgoco %s [OPTION...] %s\n  %s\n\n", command->name, command->operands,
           command->summary);
  if (command->details)
    text_add(job, &text, "%s\n", command->details);
  text_add(job, &text, "Options:\n");
  for (uint32_t i = 0; option_at(i); i++)
    if (option_at(i)->scopes & command->scope)
      add_entry(job, &text, flag_term(job, option_at(i)), flag_description(job, option_at(i)));
  add_entry(job, &text, "-h, --help", "show this");
  return text.items;
}

// Lines that roff shows as they are.
static void add_verbatim(Job *job, Text *text, const char *lines) {
  text_add(job, text, ".nf\n\\&");
  for (const char *at = lines; *at; at++)
    text_add(job, text, *at == '\n' ? "%c\\&" : strchr("\\-", *at) ? "\\%c" : "%c", *at);
  text_add(job, text, "\n.fi\n");
}

const char *manual_page(Job *job) {
  Text text = {0};
  text_add(job, &text,
           ".TH PGOCO 1 \"\" \"pgoco " PGOCO_VERSION "\"\n.SH NAME\n"
           "pgoco \\- profile-guided code layout for clang\n.SH DESCRIPTION\n");
  add_verbatim(job, &text, general_help(job));
  for (uint32_t i = 0; command_at(i); i++) {
    text_add(job, &text, ".SS pgoco %s\n", command_at(i)->name);
    add_verbatim(job, &text, command_help(job, command_at(i)));
  }
  Text plugin = {0};
  text_add(job, &plugin,
           "Usage: clang -O2 -fprofile-use=PROFILE --config=PREFIX/lib/pgoco/pgoco.cfg ...\n\n"
           "Options, each after -mllvm:\n");
  for (uint32_t i = 0; option_at(i); i++)
    if (option_at(i)->scopes & FOR_BUILD)
      add_entry(job, &plugin, formatted(job, "-pgoco-%s", option_at(i)->name),
                flag_description(job, option_at(i)));
  text_add(job, &text, ".SH THE PLUGIN\n");
  add_verbatim(job, &text, plugin.items);
  return text.items;
}
