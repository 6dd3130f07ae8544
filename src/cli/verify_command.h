// `assigner verify`.
#ifndef ASSIGNER_CLI_VERIFY_COMMAND_H
#define ASSIGNER_CLI_VERIFY_COMMAND_H

int verify_command(int argc, char **argv);

#endif
