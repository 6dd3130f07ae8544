#ifndef ASSIGNER_CLI_AUDIT_COMMAND_H
#define ASSIGNER_CLI_AUDIT_COMMAND_H

#include "cli/session.h"

int audit_command(int argc, char **argv);

// For --audit, once the program is compiled: a forgery is an error, and no verdict a warning.
bool audit_before_run(Session *session);

#endif
