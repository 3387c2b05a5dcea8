// What the tool says about itself. All of it comes from the tables of commands and of options.
#ifndef PGOCO_TOOLS_HELP_H
#define PGOCO_TOOLS_HELP_H

#include "command.h"

const char *general_help(Job *job);
const char *command_help(Job *job, const Command *command);

// docs/options.md.
const char *option_reference(Job *job);

// pgoco(1), in roff.
const char *manual_page(Job *job);

// A line for each step: its name, a tab, and whether it is on by default.
const char *step_list(Job *job);

#endif
