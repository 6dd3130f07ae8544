// Batches of one plan may share a folder. Those of different plans take turns, or each could finish
// with some of the other's lines. This holds among the processes of one machine.
#ifndef ASSIGNER_CLI_BATCH_CLAIM_H
#define ASSIGNER_CLI_BATCH_CLAIM_H

#include "cli/session.h"

// Waits for the turn of the session's plan. Returns a descriptor whose closing ends it, or -1 where
// the folder cannot be locked.
int batch_claim_folder(Session *session);

#endif
