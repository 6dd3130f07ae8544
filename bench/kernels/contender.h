// One implementation of a field's arithmetic, and the values that it is checked and timed on.
#ifndef ASSIGNER_BENCH_KERNELS_CONTENDER_H
#define ASSIGNER_BENCH_KERNELS_CONTENDER_H

#include "field/field.h"

typedef enum { BENCH_ADD, BENCH_SUB, BENCH_MUL, BENCH_SQUARE, BENCH_OPERATIONS } BenchOperation;

// All contenders are called alike, with the modulus, -1/p mod 2^64 and the limb count last. The
// calling convention lets a function that needs fewer arguments ignore the rest.
typedef void AnyFunction(void);
typedef void Binary(Limb *, const Limb *, const Limb *, const Limb *, Limb, size_t);
typedef void Unary(Limb *, const Limb *, const Limb *, Limb, size_t);

typedef struct {
    char label[32];
    bool is_assembly;
    AnyFunction *single[BENCH_OPERATIONS]; // NULL where it has none
    AnyFunction *array[BENCH_OPERATIONS];
} Contender;

// Few enough elements to stay in the first-level cache.
enum { ELEMENTS = 128 };

typedef struct {
    _Alignas(64) Limb values[ELEMENTS * FIELD_MAX_LIMBS];
    Limb operands[ELEMENTS * FIELD_MAX_LIMBS];
    Limb modulus[FIELD_MAX_LIMBS];
    Limb factor;
    const Field *field;
} Workload;

void workload_fill(Workload *workload, const Field *field);

Contender kernel_contender(const char *label, const FieldKernels *kernels);
Contender gmp_contender(void);

// Reads "LABEL:LIBRARY:ADD,SUB,MUL,SQUARE": a shared library, and the names of its functions.
MUST_USE bool peer_contender(Contender *contender, const char *description, Diag *diag);

// Whether the operation agrees with GMP's integers. Not every peer serves every modulus.
bool contender_is_right(const Contender *contender, BenchOperation operation, const Workload *work);

#endif
