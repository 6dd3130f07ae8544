// Finds every witness of a finished R1CS over a small prime, knowing nothing but its constraints.
// The prime must be 3 modulo 4.
#ifndef ASSIGNER_TESTS_WITNESS_SEARCH_H
#define ASSIGNER_TESTS_WITNESS_SEARCH_H

#include "backend/r1cs/build/build.h"
#include "rig.h"

// rig_lower and rig_emit, for an R1CS.
void rig_emit_without_lookups(Rig *rig);

// Packs and substitutes what the rig has emitted.
void rig_build_system(Rig *rig, R1csBuild *build);

// The search ends at the first witness with a wrong outcome.
typedef struct {
    size_t right;
    bool has_wrong;
} Outcomes;

#define NO_CONSTRAINT SIZE_MAX

// On the rig's inputs, and as if the constraint `ignored` were not there.
Outcomes search_witnesses(const Rig *rig, const R1cs *system, size_t ignored);

void assert_one_outcome(const Rig *rig, const R1cs *system);

#endif
