// A batch that writes a circuit must not leave it beside the witnesses of another.
#ifndef ASSIGNER_CLI_BATCH_CIRCUIT_H
#define ASSIGNER_CLI_BATCH_CIRCUIT_H

#include "cli/session.h"

// Writes the run's files, and leaves only the plan in the session. The shard's lines of another
// plan that the batch is about to redo go first. Refuses to replace a circuit if others would stay.
bool batch_write_circuit(Session *session);

#endif
