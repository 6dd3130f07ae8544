// The `assigner kernels` subcommand.
#ifndef ASSIGNER_CLI_KERNELS_COMMAND_H
#define ASSIGNER_CLI_KERNELS_COMMAND_H

// argv[0] is "kernels". Returns the exit status.
int kernels_command(int argc, char **argv);

#endif
