// Alone in its file, so that src/runner need not link the compiler for it.
#include "assigner/assigner.h"

const char *assigner_version(void) {
    return ASSIGNER_VERSION;
}
