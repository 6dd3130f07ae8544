// The home is the folder of what compiling needs: the modules with LLVM, assigner-survey,
// assigner_runtime.bc, guest/include, guest/rust, and what native executables link. It is found
// from the file that holds this code, so an installation can be moved.
// docs/installing.md gives the order of the search.
#ifndef ASSIGNER_SUPPORT_HOME_H
#define ASSIGNER_SUPPORT_HOME_H

#include "support/text.h"

// Sets `path` to `name` in the home. Fails if that cannot be read.
MUST_USE bool home_find(Text *path, const char *name, Diag *diag);

#endif
