#ifndef ASSIGNER_CLI_INPUTS_COMMAND_H
#define ASSIGNER_CLI_INPUTS_COMMAND_H

// `assigner inputs`. Returns the exit status.
int inputs_command(int argc, char **argv);

#endif
