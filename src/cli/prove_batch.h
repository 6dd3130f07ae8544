// `assigner prove --batch`: line N of the inputs becomes FOLDER/line-N.proof.
#ifndef ASSIGNER_CLI_PROVE_BATCH_H
#define ASSIGNER_CLI_PROVE_BATCH_H

#include "cli/session.h"

// `circuit` goes with the request's plan.
void prove_batch(Session *session, const char *circuit);

#endif
