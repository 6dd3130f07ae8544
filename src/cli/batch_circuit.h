// A batch that writes a circuit must not leave it beside the witnesses of another.
#ifndef ASSIGNER_CLI_BATCH_CIRCUIT_H
#define ASSIGNER_CLI_BATCH_CIRCUIT_H

#include "cli/session.h"

// Removes the shard's lines of another plan that the batch is about to redo. Refuses to replace a
// circuit if others would stay. The session has its plan.
bool batch_make_way_for_circuit(Session *session);

#endif
