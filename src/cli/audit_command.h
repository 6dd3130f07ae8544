#ifndef ASSIGNER_CLI_AUDIT_COMMAND_H
#define ASSIGNER_CLI_AUDIT_COMMAND_H

#include "cli/session.h"

int audit_command(int argc, char **argv);

// session_run, and then --audit, even if the program failed. A forgery is an error, and the lack of
// a verdict is a warning.
bool run_and_audit(Session *session);

#endif
