// A small program for each gadget, with its meaning in machine integers.
#ifndef ASSIGNER_TESTS_CATALOGUE_H
#define ASSIGNER_TESTS_CATALOGUE_H

#include "rig.h"

enum { PROGRAM_FAILS = -1 };

typedef struct {
    const char *name;
    uint32_t bits[2]; // of the inputs
    Term (*record)(Trace *trace, Term a, Term b);
    int64_t (*compute)(int64_t a, int64_t b);
} Gadget;

// NULL past the last.
const Gadget *gadget_at(size_t index);
// Likewise. These need larger fields than the others.
const Gadget *residue_gadget_at(size_t index);

const Gadget *gadget_named(const char *name);

// An unbuilt rig.
Rig *gadget_rig(const Field *field, const Gadget *gadget);

// The inputs must be field elements. Beyond their widths, the run must fail.
void gadget_set(Rig *rig, const Gadget *gadget, int64_t a, int64_t b);

#endif
