// Turns one builder's constraints into a system: the top's, or a unit's.
#ifndef ASSIGNER_BACKEND_R1CS_BUILD_CONVERT_H
#define ASSIGNER_BACKEND_R1CS_BUILD_CONVERT_H

#include "backend/r1cs/build/substitute.h"
#include "backend/r1cs/system.h"
#include "support/intern.h"

// Set the first three and zero the rest. Errors go to the builder's `diag`.
typedef struct {
    Builder *builder;
    R1cs *system;
    WireList *wires; // of the builder, by the system's wire
    Substituter substituter;
    VEC(uint32_t) numbers; // by wire of the builder: the system's wire, or 0
    INTERNED(Num) coefficients;
} Converter;

// Makes equations of all other constraints.
void converter_start(Converter *converter);

// The system's wire, which is the next one if it has none yet.
uint32_t converter_number(Converter *converter, Wire wire);

static inline bool converter_has_number(const Converter *converter, Wire wire) {
    return wire < converter->numbers.count && converter->numbers.items[wire];
}

// A new wire that an equation ties to this one.
Wire converter_copy(Converter *converter, Wire wire);

// Packs and substitutes, keeping the wires that have numbers, and adds the constraints that remain.
// For `given_bits`, see pack.h.
void converter_add_constraints(Converter *converter, const WireList *given_bits);

// Adds x * 1 = x for a wire of the system.
void converter_mention(Converter *converter, uint32_t number);

void converter_free(Converter *converter);

#endif
