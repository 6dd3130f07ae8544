// Immutable signed integers of any size in one machine word. Small ones are held inline and large
// ones are interned in a pool, so equal numbers from one pool have equal words. {0} is zero.
#ifndef ASSIGNER_SUPPORT_NUM_H
#define ASSIGNER_SUPPORT_NUM_H

#include <gmp.h>

#include "support/arena.h"
#include "support/diag.h"
#include "support/hash.h"
#include "support/vec.h"

// Ends in binary 0 if small and in 01 if large. The trace uses 11 for its nodes.
typedef struct {
    uint64_t word;
} Num;

typedef VEC(Num) NumList;

// When memory runs out, operations yield zero and leave the error in `diag`.
typedef struct {
    Diag *diag;
    Arena arena;
    NumList large;
    HashIndex index;
    mpz_t scratch;
    uint64_t bytes_held;
    uint64_t limbs_handled; // a measure of work
} NumPool;

void num_pool_init(NumPool *pool, Diag *diag);
void num_pool_free(NumPool *pool);

#define NUM_ZERO ((Num){0})
#define NUM_ONE ((Num){2})

// For magnitudes below 2^62.
static inline Num num_small(int64_t value) {
    return (Num){(uint64_t)value << 1};
}

static inline bool num_is_small(Num a) {
    return (a.word & 1) == 0;
}

static inline int64_t num_small_value(Num a) {
    return (int64_t)a.word >> 1;
}

static inline bool num_equal(Num a, Num b) {
    return a.word == b.word;
}

static inline bool num_is(Num a, int64_t value) {
    return num_equal(a, num_small(value));
}

// Lends a number to GMP, read-only, without allocating.
typedef struct {
    mpz_t value;
    mp_limb_t limb;
} NumView;

mpz_srcptr num_view(NumView *view, Num a);

Num num_from_mpz(NumPool *pool, mpz_srcptr value);
Num num_from_u64(NumPool *pool, uint64_t value);
Num num_from_bytes(NumPool *pool, const uint8_t *little_endian, size_t size);
Num num_power_of_two(NumPool *pool, uint32_t exponent);
Num num_all_ones(NumPool *pool, uint32_t bits);

uint64_t num_low_u64(Num a); // modulo 2^64

// The slow paths of the three functions below.
int num_large_sign(Num a);
int num_large_compare(Num a, Num b);
uint32_t num_large_width(Num a);

static inline int num_sign(Num a) {
    return num_is_small(a) ? ((int64_t)a.word > 0) - ((int64_t)a.word < 0) : num_large_sign(a);
}

static inline int num_compare(Num a, Num b) {
    return num_is_small(a) && num_is_small(b)
               ? ((int64_t)a.word > (int64_t)b.word) - ((int64_t)a.word < (int64_t)b.word)
               : num_large_compare(a, b);
}

// The least n with -2^n <= a < 2^n.
static inline uint32_t num_width(Num a) {
    uint64_t magnitude = a.word ^ (uint64_t)((int64_t)a.word >> 63);
    return num_is_small(a) ? (uint32_t)(63 - __builtin_clzll(magnitude | 1)) : num_large_width(a);
}

// UINT32_MAX for zero.
uint32_t num_trailing_zeros(Num a);

static inline Num num_min(Num a, Num b) {
    return num_compare(a, b) <= 0 ? a : b;
}

static inline Num num_max(Num a, Num b) {
    return num_compare(a, b) >= 0 ? a : b;
}

static inline bool num_is_power_of_two(Num a) {
    return num_sign(a) > 0 && num_trailing_zeros(a) + 1 == num_width(a);
}

// The slow paths of the two functions below.
Num num_large_add(NumPool *pool, Num a, Num b);
Num num_large_mul(NumPool *pool, Num a, Num b);

// A small number is held doubled, so it overflows just where its word does.
static inline Num num_add(NumPool *pool, Num a, Num b) {
    int64_t sum = 0;
    return num_is_small(a) && num_is_small(b) &&
                   !__builtin_add_overflow((int64_t)a.word, (int64_t)b.word, &sum)
               ? (Num){(uint64_t)sum}
               : num_large_add(pool, a, b);
}

static inline Num num_mul(NumPool *pool, Num a, Num b) {
    int64_t product = 0;
    return num_is_small(a) && num_is_small(b) &&
                   !__builtin_mul_overflow((int64_t)a.word, num_small_value(b), &product)
               ? (Num){(uint64_t)product}
               : num_large_mul(pool, a, b);
}

Num num_sub(NumPool *pool, Num a, Num b);
Num num_negate(NumPool *pool, Num a);

// Round down. Both yield zero for a zero divisor.
Num num_div(NumPool *pool, Num a, Num b);
Num num_mod(NumPool *pool, Num a, Num b);

Num num_square_root(NumPool *pool, Num natural); // rounded down

// The residue of sum + a * b that has the least magnitude, for an odd modulus.
Num num_add_product_mod(NumPool *pool, Num sum, Num a, Num b, Num modulus);

// Zero if there is no inverse.
Num num_invert(NumPool *pool, Num a, Num modulus);

// These read negative numbers as two's complement.
Num num_and(NumPool *pool, Num a, Num b);
Num num_or(NumPool *pool, Num a, Num b);
Num num_xor(NumPool *pool, Num a, Num b);
Num num_shift_left(NumPool *pool, Num a, uint32_t bits);
Num num_shift_right(NumPool *pool, Num a, uint32_t bits);
Num num_bits(NumPool *pool, Num a, uint32_t offset, uint32_t count);

// The low `bits` bits as a signed number.
Num num_signed(NumPool *pool, Num a, uint32_t bits);

#endif
