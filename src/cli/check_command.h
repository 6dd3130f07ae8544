// The `assigner check` subcommand.
#ifndef ASSIGNER_CLI_CHECK_COMMAND_H
#define ASSIGNER_CLI_CHECK_COMMAND_H

// argv[0] is "check". Returns the exit status.
int check_command(int argc, char **argv);

#endif
