// Which wires depend on private inputs.
#ifndef ASSIGNER_PROVERS_EXPOSURE_H
#define ASSIGNER_PROVERS_EXPOSURE_H

#include "gadgets/builder.h"

typedef struct {
    size_t wires;   // how many do
    uint32_t input; // if any, a private input that one of them depends on
} Exposure;

// `is_private` is by input of the plan.
MUST_USE bool exposure_find(Exposure *exposure, const Plan *plan, const bool *is_private,
                            const WireList *wires, Diag *diag);

#endif
