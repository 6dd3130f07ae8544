#ifndef ASSIGNER_CLI_COMPILE_COMMAND_H
#define ASSIGNER_CLI_COMPILE_COMMAND_H

// `assigner compile`. Returns the exit status.
int compile_command(int argc, char **argv);

#endif
