// `assigner prove`.
#ifndef ASSIGNER_CLI_PROVE_COMMAND_H
#define ASSIGNER_CLI_PROVE_COMMAND_H

int prove_command(int argc, char **argv);

#endif
