// Which wires depend on private inputs.
#ifndef ASSIGNER_CIRCUIT_EXPOSURE_H
#define ASSIGNER_CIRCUIT_EXPOSURE_H

#include "circuit/builder.h"

typedef struct {
    size_t wires;   // how many do
    Wire wire;      // if any, the first
    uint32_t input; // a private input that it depends on
} Exposure;

// `is_private` is by input. Nothing passes through the `published` wires, if given.
MUST_USE bool exposure_find(Exposure *exposure, const Builder *builder, const bool *is_private,
                            const WireList *published, const WireList *wires);

#endif
