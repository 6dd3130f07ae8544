// Runs host calls, each on a machine of its own.
#ifndef ASSIGNER_INTERP_HINTS_REPLAY_H
#define ASSIGNER_INTERP_HINTS_REPLAY_H

#include "interp/run/host_call.h"

// Runs a recorded call on the values of its terms, and appends a hint's outputs. An error goes to
// the numbers' `diag`.
MUST_USE bool host_call_replay(Execution *execution, const HostCall *call, const Num *values,
                               NumList *outputs, Text *printed);

#endif
