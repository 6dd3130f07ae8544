// The exhaustive solver of tests/gadgets, kept apart because it has a `Domain` too.
#ifndef ASSIGNER_TESTS_EXHAUSTIVE_H
#define ASSIGNER_TESTS_EXHAUSTIVE_H

#include "gadgets/rig.h"

typedef enum { UNKNOWN, SOUND, FORGEABLE } Truth;

typedef struct Oracle Oracle;

Oracle *oracle_new(Rig *rig);
void oracle_free(Oracle *oracle);

// For the rig's current inputs.
Truth oracle_decide(Oracle *oracle, const Rig *rig);

#endif
