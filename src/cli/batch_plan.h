// The plan for a batch that was given a program.
#ifndef ASSIGNER_CLI_BATCH_PLAN_H
#define ASSIGNER_CLI_BATCH_PLAN_H

#include "cli/session.h"

// Builds the circuit, and leaves the run and its plan in the session.
bool batch_make_plan(Session *session);

#endif
