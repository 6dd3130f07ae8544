// A rank-1 constraint system and its witness, as circom's tools see them.
#ifndef ASSIGNER_BACKEND_R1CS_SYSTEM_H
#define ASSIGNER_BACKEND_R1CS_SYSTEM_H

#include "field/field.h"
#include "support/vec.h"

typedef struct {
    uint32_t wire;
    uint32_t coefficient; // a plain element of `coefficients`
} R1csTerm;

typedef struct R1csUnit R1csUnit;

// Wire 0 is the constant one; then come results, public inputs, private inputs and the rest.
// Starts as {.field = ...}. Its counts and lists leave out the instances of its units, whose wires
// and constraints follow its own: unit by unit, and instance by instance.
typedef struct {
    const Field *field;
    uint32_t wires;
    uint32_t results;
    uint32_t public_inputs;
    uint32_t private_inputs;
    VEC(Limb) coefficients; // field->limbs each
    VEC(R1csTerm) terms;    // within a linear combination, by increasing wire
    VEC(size_t) ends;       // where A, B and C end in `terms`, for each constraint A * B = C
    VEC(R1csUnit) units;
} R1cs;

// A system that is placed many times. After wire 0 come its ports (`private_inputs`) and then its
// `results`. Those are shared: in each instance they stand for wires of the caller, all different.
// The other wires are the instance's own.
struct R1csUnit {
    R1cs system;
    uint32_t instance_count;
    VEC(uint32_t) shared_wires; // the caller's, instance by instance
    // Of its first instance; r1cs_place_units sets them.
    uint32_t first_wire;
    uint32_t first_constraint;
};

static inline size_t r1cs_constraint_count(const R1cs *system) {
    return system->ends.count / 3;
}

// Where a linear combination starts in `terms`.
static inline size_t r1cs_start(const R1cs *system, size_t combination) {
    return combination ? system->ends.items[combination - 1] : 0;
}

static inline uint32_t r1cs_shared_count(const R1csUnit *unit) {
    return unit->system.private_inputs + unit->system.results;
}

static inline uint32_t r1cs_own_count(const R1csUnit *unit) {
    return unit->system.wires - 1 - r1cs_shared_count(unit);
}

void r1cs_free(R1cs *system);

typedef struct {
    uint64_t wires;
    uint64_t constraints;
    uint64_t terms;
} R1csSize;

// With all instances.
R1csSize r1cs_size(const R1cs *system);

// Refuses a system whose wires or constraints do not fit the files' 32 bits.
MUST_USE bool r1cs_place_units(R1cs *system, Diag *diag);

// The caller, or one instance of a unit, where it lies in the whole.
typedef struct {
    const R1cs *system;
    const uint32_t *shared_wires;
    uint32_t shared_count;
    uint32_t offset; // added to the number of a wire of its own
    uint32_t first_constraint;
} R1csPart;

static inline R1csPart r1cs_top(const R1cs *system) {
    return (R1csPart){.system = system};
}

R1csPart r1cs_instance(const R1csUnit *unit, uint32_t instance);

// The part that holds this constraint of the whole.
R1csPart r1cs_find_part(const R1cs *system, uint64_t constraint);

// The wire's number in the whole.
static inline uint32_t r1cs_place_wire(const R1csPart *part, uint32_t wire) {
    if (wire > part->shared_count) {
        return wire + part->offset;
    }
    return wire ? part->shared_wires[wire - 1] : 0;
}

// A linear combination starts with its terms on wire 0 and on shared wires. This writes those with
// their numbers in the whole, by increasing wire, and returns how many there are.
size_t r1cs_place_shared(const R1csPart *part, const R1csTerm *terms, size_t count,
                         R1csTerm *placed);

void r1cs_sort_terms(R1csTerm *terms, size_t count);

typedef struct {
    const Field *field;
    uint32_t wires;
    const void *source;
    // Writes the plain elements of `count` wires, from `first`.
    void (*read)(const void *source, uint32_t first, uint32_t count, Limb *elements);
} R1csWitness;

struct FileValues;

// It reads from the values.
R1csWitness r1cs_witness(const struct FileValues *values);

#endif
