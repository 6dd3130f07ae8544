// A plan of version 1 holds each failure as the text that was printed for it.
#ifndef ASSIGNER_PLAN_FORMAT_VERSION1_FAILURE_H
#define ASSIGNER_PLAN_FORMAT_VERSION1_FAILURE_H

#include "plan/format/description.h"

// Reads the places and severities back. However an odd file name makes it cut a line, the line
// prints as it was stored.
void version1_report_failure(Diag *diag, Message message);

#endif
