// Which prover gets each constraint.
#ifndef ASSIGNER_BACKEND_PLONK_PARTS_PARTITION_H
#define ASSIGNER_BACKEND_PLONK_PARTS_PARTITION_H

#include "circuit/builder.h"

// Writes a prover for each of the builder's constraints. `owners` is as for cut_init.
MUST_USE bool partition_constraints(const Builder *builder, const uint32_t *owners,
                                    uint32_t *provers);

#endif
