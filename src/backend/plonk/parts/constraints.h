// A builder's constraints of every kind, as one numbered list.
#ifndef ASSIGNER_BACKEND_PLONK_PARTS_CONSTRAINTS_H
#define ASSIGNER_BACKEND_PLONK_PARTS_CONSTRAINTS_H

#include "circuit/builder.h"

size_t constraint_count(const Builder *builder);

// Replaces `wires` with those that the constraint reads, some perhaps twice.
void constraint_wires(const Builder *builder, size_t index, WireList *wires);

// The prover that the program had named when the constraint was made, or ANY_PROVER.
uint32_t constraint_tag(const Builder *builder, size_t index);

// Appends the constraint to another builder that has the same wires and regions.
void constraint_copy(Builder *to, const Builder *from, size_t index);

// Moves all constraints, and nothing else, to a new builder that is the caller's to free.
Builder constraints_take(Builder *builder);

#endif
