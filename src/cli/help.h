// Prints --help from the table of options.
#ifndef ASSIGNER_CLI_HELP_H
#define ASSIGNER_CLI_HELP_H

#include "cli/options.h"

// `common` has the options that every command takes.
void help_print(const Syntax *syntax, const Option *common);

#endif
