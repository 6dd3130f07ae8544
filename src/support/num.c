#include "support/num.h"

#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t) && sizeof mpz_get_si(NULL) == sizeof(uint64_t),
               "needs a 64-bit GMP");

enum { SMALL_BITS = 62 };

// Overheads, for the pool's counts.
enum { LIMBS_PER_CALL = 16, BYTES_PER_NUMBER = 48, PRODUCTS_PER_LIMB = 8 };

// GMP aborts when it cannot allocate.
enum { MOST_BITS = 1 << 26 };

typedef struct {
    mp_size_t size; // negative for a negative number
    mp_limb_t limbs[];
} Large;

static const Large *large_of(Num a) {
    const Large *large = NULL;
    uint64_t address = a.word - 1;
    memcpy((void *)&large, &address, sizeof large);
    return large;
}

static bool fits_small(int64_t value) {
    return value >= -((int64_t)1 << SMALL_BITS) && value < (int64_t)1 << SMALL_BITS;
}

static bool both_small(Num a, Num b) {
    return ((a.word | b.word) & 1) == 0;
}

void num_pool_init(NumPool *pool, Diag *diag) {
    *pool = (NumPool){.diag = diag};
    mpz_init(pool->scratch);
}

void num_pool_free(NumPool *pool) {
    arena_free(&pool->arena);
    VEC_FREE(&pool->large);
    hash_free(&pool->index);
    mpz_clear(pool->scratch);
}

mpz_srcptr num_view(NumView *view, Num a) {
    if (!num_is_small(a)) {
        return mpz_roinit_n(view->value, large_of(a)->limbs, large_of(a)->size);
    }
    int64_t value = num_small_value(a);
    view->limb = (mp_limb_t)llabs(value);
    return mpz_roinit_n(view->value, &view->limb, value < 0 ? -1 : 1);
}

Num num_from_mpz(NumPool *pool, mpz_srcptr value) {
    size_t count = mpz_size(value);
    if (count <= 1 && mpz_fits_slong_p(value) && fits_small(mpz_get_si(value))) {
        return num_small(mpz_get_si(value));
    }
    const mp_limb_t *limbs = mpz_limbs_read(value);
    size_t bytes = count * sizeof *limbs;
    pool->limbs_handled += count + LIMBS_PER_CALL;
    mp_size_t size = mpz_sgn(value) * (mp_size_t)count;
    uint64_t hash = (uint64_t)size;
    for (size_t i = 0; i < count; i++) {
        hash = hash_mix(hash, limbs[i]);
    }
    hash = hash_mix(hash, 0);
    HashProbe probe = hash_probe(&pool->index, hash);
    for (uint32_t id = 0; hash_next(&probe, &id);) {
        const Large *known = large_of(pool->large.items[id]);
        if (known->size == size && memcmp(known->limbs, limbs, bytes) == 0) {
            return pool->large.items[id];
        }
    }
    Large *large = arena_alloc(&pool->arena, 1, sizeof *large + bytes);
    Num result = {(uintptr_t)large + 1};
    if (!large || !VEC_PUSH(&pool->large, result) ||
        !hash_insert(&pool->index, hash, (uint32_t)pool->large.count - 1)) {
        diag_out_of_memory(pool->diag);
        return NUM_ZERO;
    }
    pool->bytes_held += bytes + BYTES_PER_NUMBER;
    large->size = size;
    memcpy(large->limbs, limbs, bytes);
    return result;
}

Num num_from_u64(NumPool *pool, uint64_t value) {
    if (value >> SMALL_BITS == 0) {
        return num_small((int64_t)value);
    }
    mpz_t view;
    return num_from_mpz(pool, mpz_roinit_n(view, &value, 1));
}

Num num_from_bytes(NumPool *pool, const uint8_t *little_endian, size_t size) {
    mpz_import(pool->scratch, size, -1, 1, 0, 0, little_endian);
    return num_from_mpz(pool, pool->scratch);
}

Num num_power_of_two(NumPool *pool, uint32_t exponent) {
    return num_shift_left(pool, NUM_ONE, exponent);
}

Num num_all_ones(NumPool *pool, uint32_t bits) {
    return num_bits(pool, num_small(-1), 0, bits);
}

uint64_t num_low_u64(Num a) {
    if (num_is_small(a)) {
        return (uint64_t)num_small_value(a);
    }
    return large_of(a)->size < 0 ? -large_of(a)->limbs[0] : large_of(a)->limbs[0];
}

int num_large_sign(Num a) {
    return large_of(a)->size < 0 ? -1 : 1;
}

int num_large_compare(Num a, Num b) {
    if (num_is_small(a) || num_is_small(b)) {
        return num_is_small(b) ? num_sign(a) : -num_sign(b);
    }
    NumView left;
    NumView right;
    return mpz_cmp(num_view(&left, a), num_view(&right, b));
}

uint32_t num_large_width(Num a) {
    const Large *large = large_of(a);
    long count = labs(large->size);
    uint32_t bits = (uint32_t)(64 * count - __builtin_clzll(large->limbs[count - 1]));
    return large->size < 0 && num_trailing_zeros(a) == bits - 1 ? bits - 1 : bits;
}

uint32_t num_trailing_zeros(Num a) {
    if (num_is_small(a)) {
        return a.word ? (uint32_t)__builtin_ctzll(a.word) - 1 : UINT32_MAX;
    }
    return (uint32_t)mpn_scan1(large_of(a)->limbs, 0);
}

static Num apply(NumPool *pool, void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Num a, Num b) {
    NumView left;
    NumView right;
    mpz_srcptr first = num_view(&left, a);
    mpz_srcptr second = num_view(&right, b);
    bool is_quadratic = operation == mpz_mul || operation == mpz_fdiv_q || operation == mpz_fdiv_r;
    pool->limbs_handled +=
        mpz_size(first) +
        (is_quadratic ? mpz_size(first) * mpz_size(second) / PRODUCTS_PER_LIMB : 0);
    operation(pool->scratch, first, second);
    return num_from_mpz(pool, pool->scratch);
}

Num num_large_add(NumPool *pool, Num a, Num b) {
    if (num_is(a, 0)) {
        return b;
    }
    return num_is(b, 0) ? a : apply(pool, mpz_add, a, b);
}

Num num_sub(NumPool *pool, Num a, Num b) {
    if (both_small(a, b) && fits_small(num_small_value(a) - num_small_value(b))) {
        return (Num){a.word - b.word};
    }
    return num_is(b, 0) ? a : apply(pool, mpz_sub, a, b);
}

Num num_negate(NumPool *pool, Num a) {
    return num_sub(pool, NUM_ZERO, a);
}

static bool is_too_wide(const NumPool *pool, uint64_t bits) {
    return bits > MOST_BITS && !diag_out_of_memory(pool->diag);
}

Num num_large_mul(NumPool *pool, Num a, Num b) {
    if (num_is(a, 1) || num_is(b, 0)) {
        return b;
    }
    if (is_too_wide(pool, (uint64_t)num_width(a) + num_width(b))) {
        return NUM_ZERO;
    }
    return num_is(b, 1) || num_is(a, 0) ? a : apply(pool, mpz_mul, a, b);
}

Num num_div(NumPool *pool, Num a, Num b) {
    return num_is(b, 0) ? b : apply(pool, mpz_fdiv_q, a, b);
}

Num num_mod(NumPool *pool, Num a, Num b) {
    return num_is(b, 0) ? b : apply(pool, mpz_fdiv_r, a, b);
}

Num num_square_root(NumPool *pool, Num natural) {
    NumView view;
    mpz_sqrt(pool->scratch, num_view(&view, natural));
    return num_from_mpz(pool, pool->scratch);
}

// Nothing on the way is interned.
Num num_add_product_mod(NumPool *pool, Num sum, Num a, Num b, Num modulus) {
    NumView views[3];
    mpz_ptr result = pool->scratch;
    mpz_srcptr prime = num_view(&views[0], modulus);
    mpz_set(result, num_view(&views[1], sum));
    mpz_addmul(result, num_view(&views[1], a), num_view(&views[2], b));
    mpz_tdiv_r(result, result, prime);
    mpz_mul_2exp(result, result, 1);
    bool is_over_half = mpz_cmpabs(result, prime) > 0;
    mpz_tdiv_q_2exp(result, result, 1);
    if (is_over_half) {
        (mpz_sgn(result) > 0 ? mpz_sub : mpz_add)(result, result, prime);
    }
    return num_from_mpz(pool, result);
}

Num num_invert(NumPool *pool, Num a, Num modulus) {
    NumView left;
    NumView right;
    pool->limbs_handled += (uint64_t)num_width(modulus) * (num_width(modulus) / 64 + 1);
    return mpz_invert(pool->scratch, num_view(&left, a), num_view(&right, modulus))
               ? num_from_mpz(pool, pool->scratch)
               : NUM_ZERO;
}

Num num_and(NumPool *pool, Num a, Num b) {
    return both_small(a, b) ? (Num){a.word & b.word} : apply(pool, mpz_and, a, b);
}

Num num_or(NumPool *pool, Num a, Num b) {
    return both_small(a, b) ? (Num){a.word | b.word} : apply(pool, mpz_ior, a, b);
}

Num num_xor(NumPool *pool, Num a, Num b) {
    return both_small(a, b) ? (Num){a.word ^ b.word} : apply(pool, mpz_xor, a, b);
}

Num num_shift_left(NumPool *pool, Num a, uint32_t bits) {
    if (num_is(a, 0) || bits == 0) {
        return a;
    }
    if (num_is_small(a) && bits <= SMALL_BITS - num_width(a)) {
        return (Num){a.word << bits};
    }
    if (is_too_wide(pool, (uint64_t)num_width(a) + bits)) {
        return NUM_ZERO;
    }
    NumView view;
    mpz_mul_2exp(pool->scratch, num_view(&view, a), bits);
    return num_from_mpz(pool, pool->scratch);
}

Num num_shift_right(NumPool *pool, Num a, uint32_t bits) {
    if (num_is_small(a)) {
        return num_small(num_small_value(a) >> (bits < SMALL_BITS ? bits : SMALL_BITS));
    }
    NumView view;
    mpz_fdiv_q_2exp(pool->scratch, num_view(&view, a), bits);
    return num_from_mpz(pool, pool->scratch);
}

Num num_bits(NumPool *pool, Num a, uint32_t offset, uint32_t count) {
    if (num_is_small(a) && (count <= SMALL_BITS || num_sign(a) >= 0)) {
        uint64_t mask = ((uint64_t)1 << (count < SMALL_BITS ? count : SMALL_BITS)) - 1;
        return (Num){num_shift_right(pool, a, offset).word & (mask << 1)};
    }
    if (offset == 0 && num_sign(a) > 0 && num_width(a) <= count) {
        return a;
    }
    NumView view;
    mpz_fdiv_q_2exp(pool->scratch, num_view(&view, a), offset);
    mpz_fdiv_r_2exp(pool->scratch, pool->scratch, count);
    return num_from_mpz(pool, pool->scratch);
}

Num num_signed(NumPool *pool, Num a, uint32_t bits) {
    if (num_width(a) < bits) {
        return a;
    }
    Num low = num_bits(pool, a, 0, bits);
    return num_width(low) < bits ? low : num_sub(pool, low, num_power_of_two(pool, bits));
}
