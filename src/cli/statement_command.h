// `assigner statement`: prints snarkjs's public values by name.
#ifndef ASSIGNER_CLI_STATEMENT_COMMAND_H
#define ASSIGNER_CLI_STATEMENT_COMMAND_H

int statement_command(int argc, char **argv);

#endif
