// The main job: `assigner -b PROGRAM ...`.
#ifndef ASSIGNER_CLI_ASSIGN_COMMAND_H
#define ASSIGNER_CLI_ASSIGN_COMMAND_H

// Returns the exit status.
int assign_command(int argc, char **argv);

#endif
