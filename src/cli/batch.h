// `--batch`: a witness for each line of a file, on all cores.
#ifndef ASSIGNER_CLI_BATCH_H
#define ASSIGNER_CLI_BATCH_H

#include "cli/session.h"

// Leaves any error in the session. If lines failed, its status is the highest of theirs.
void batch_run(Session *session);

#endif
