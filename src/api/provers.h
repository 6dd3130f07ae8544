// What provers.c does before the trace is lowered.
#ifndef ASSIGNER_API_PROVERS_H
#define ASSIGNER_API_PROVERS_H

#include "api/handles.h"

// Refuses a private value that passes between provers, unless the options allow it.
MUST_USE bool run_keeps_provers_apart(assigner_run *run);

#endif
