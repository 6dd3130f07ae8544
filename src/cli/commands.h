// Each command is in NAME_command.c, and returns the exit status. argv[0] is its name.
#ifndef ASSIGNER_CLI_COMMANDS_H
#define ASSIGNER_CLI_COMMANDS_H

int assign_command(int argc, char **argv); // the main job: `assigner -b PROGRAM ...`
int audit_command(int argc, char **argv);
int check_command(int argc, char **argv);
int compile_command(int argc, char **argv);
int inputs_command(int argc, char **argv);
int kernels_command(int argc, char **argv);
int prove_command(int argc, char **argv);
int statement_command(int argc, char **argv);
int verify_command(int argc, char **argv);

#endif
