// `--batch`: a witness or a proof for each line of a file.
#ifndef ASSIGNER_CLI_BATCH_H
#define ASSIGNER_CLI_BATCH_H

#include "cli/session.h"

// Leaves any error in the session. If lines failed, its status is the highest of theirs.
void batch_run(Session *session);

// Line N becomes FOLDER/line-N.proof. `circuit` goes with the request's plan.
void prove_batch(Session *session, const char *circuit);

// For a batch that was given a program. Leaves the run and its plan in the session.
bool batch_make_plan(Session *session);

// Waits for the turn of the session's plan. Returns a descriptor whose closing ends it, or -1 where
// the folder cannot be locked.
int batch_claim_folder(Session *session);

// Writes the run's files, and leaves only the plan in the session. The shard's lines of another
// plan that the batch is about to redo go first. Refuses to replace a circuit if others would stay.
bool batch_write_circuit(Session *session);

#endif
