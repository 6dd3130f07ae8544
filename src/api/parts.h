// Replacing circuits and tables that an earlier run wrote for another number of provers.
#ifndef ASSIGNER_API_PARTS_H
#define ASSIGNER_API_PARTS_H

#include "support/file.h"

// As output_commit. Each output that has a family is one of so many provers' files, and the
// family's other members are removed with the files that are replaced.
MUST_USE bool parts_commit(Output *outputs, size_t count, size_t provers, Diag *diag);

#endif
