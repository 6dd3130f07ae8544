// Fp4 = Fp2[s] / (s^2 - xi) and Fp12 = Fp4[w] / (w^3 - s).
//
// This is the field of assigner_gt, with v = w^2, and its lanes in another order: lines and
// cyclotomic squares are simplest over Fp4.
#ifndef BLS12_381_TOWER_H
#define BLS12_381_TOWER_H

#include "field.h"

typedef struct assigner_fp4 {
    fp2 c0, c1;
} fp4;

typedef struct assigner_fp12 {
    fp4 c0, c1, c2;
} fp12;

#define FP4_ONE ((fp4){.c0.c0 = 1})
#define FP12_ONE ((fp12){.c0.c0.c0 = 1})

OVERLOADED fp4 add(fp4 a, fp4 b);
OVERLOADED fp4 sub(fp4 a, fp4 b);
OVERLOADED fp4 mul(fp4 a, fp4 b);
OVERLOADED fp4 square(fp4 a);
OVERLOADED fp4 square_times_s(fp4 a);
OVERLOADED fp4 scale(fp4 a, fp2 factor);
OVERLOADED fp4 conjugate(fp4 a);
OVERLOADED fp4 times_s(fp4 a);
OVERLOADED bool is_zero(fp4 reduced);

// As with `ratio`, the caller knows that `a` is not 0.
OVERLOADED fp4 invert(fp4 a);
OVERLOADED fp12 invert(fp12 a);

OVERLOADED fp12 mul(fp12 a, fp12 b);
OVERLOADED fp12 square(fp12 a);
OVERLOADED fp12 scale(fp12 a, fp4 factor);
OVERLOADED bool is_zero(fp12 reduced);
OVERLOADED bool is_one(fp12 reduced);

// The powers p and p^6.
OVERLOADED fp12 frobenius(fp12 a);
OVERLOADED fp12 conjugate(fp12 a);

// The power 3 (p^12 - 1) / r of an element that is not 0.
OVERLOADED fp12 final_exponentiation(fp12 a);

OVERLOADED fp12 load(const assigner_gt *a);
OVERLOADED void store(assigner_gt *result, fp12 a);

#endif
