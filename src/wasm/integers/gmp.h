// What a plan needs of GMP's interface, for wasm32, where no system has GMP. Limbs have 64 bits, as
// on the host, and so has whatever GMP calls long. Without memory these abort, as GMP's do.
#ifndef ASSIGNER_WASM_INTEGERS_GMP_H
#define ASSIGNER_WASM_INTEGERS_GMP_H

#include <stddef.h>
#include <stdint.h>

enum { GMP_LIMB_BITS = 64 };

typedef uint64_t mp_limb_t;
typedef long mp_size_t;
typedef uint64_t mp_bitcnt_t;

typedef struct {
    mp_size_t capacity; // 0 if the limbs are borrowed
    mp_size_t size;     // negative for a negative number
    mp_limb_t *limbs;
} Integer;

typedef Integer mpz_t[1];
typedef Integer *mpz_ptr;
typedef const Integer *mpz_srcptr;

static inline int mpz_sgn(mpz_srcptr a) {
    return (a->size > 0) - (a->size < 0);
}

static inline size_t mpz_size(mpz_srcptr a) {
    return (size_t)(a->size < 0 ? -a->size : a->size);
}

static inline mp_limb_t mpz_getlimbn(mpz_srcptr a, mp_size_t index) {
    return (size_t)index < mpz_size(a) ? a->limbs[index] : 0;
}

static inline const mp_limb_t *mpz_limbs_read(mpz_srcptr a) {
    return a->limbs;
}

static inline uint64_t mpz_get_ui(mpz_srcptr a) {
    return mpz_getlimbn(a, 0);
}

static inline int mpz_even_p(mpz_srcptr a) {
    return mpz_get_ui(a) % 2 == 0;
}

static inline int mpz_fits_slong_p(mpz_srcptr a) {
    return mpz_size(a) <= 1 && mpz_get_ui(a) <= (uint64_t)INT64_MAX + (a->size < 0);
}

static inline int64_t mpz_get_si(mpz_srcptr a) {
    return (int64_t)(a->size < 0 ? -mpz_get_ui(a) : mpz_get_ui(a));
}

static inline void mpz_init(mpz_ptr a) {
    *a = (Integer){0};
}

// limbs.c

mp_limb_t mpn_add_n(mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
mp_limb_t mpn_cnd_add_n(mp_limb_t adds, mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b,
                        mp_size_t size);
mp_limb_t mpn_sub_n(mp_limb_t *rest, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
mp_limb_t mpn_addmul_1(mp_limb_t *sum, const mp_limb_t *a, mp_size_t size, mp_limb_t factor);
void mpn_mul(mp_limb_t *product, const mp_limb_t *a, mp_size_t a_size, const mp_limb_t *b,
             mp_size_t b_size);
void mpn_mul_n(mp_limb_t *product, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
int mpn_cmp(const mp_limb_t *a, const mp_limb_t *b, mp_size_t size);
int mpn_zero_p(const mp_limb_t *a, mp_size_t size);
mp_bitcnt_t mpn_scan1(const mp_limb_t *a, mp_bitcnt_t start);

// storage.c

void mpz_clear(mpz_ptr a);
void mpz_clears(mpz_ptr first, ...);
mp_limb_t *mpz_limbs_write(mpz_ptr a, mp_size_t size); // unlike GMP's, it always keeps the value
void mpz_limbs_finish(mpz_ptr a, mp_size_t size);
mpz_srcptr mpz_roinit_n(mpz_ptr view, const mp_limb_t *limbs, mp_size_t size);
void mpz_swap(mpz_ptr a, mpz_ptr b);
void mpz_set(mpz_ptr result, mpz_srcptr a);
void mpz_init_set(mpz_ptr result, mpz_srcptr a);
void mpz_set_ui(mpz_ptr result, uint64_t value);
// It takes only little-endian bytes: -1, 1, 0, 0.
void mpz_import(mpz_ptr result, size_t count, int order, size_t size, int endian, size_t nails,
                const void *bytes);
// These take bases 10 and 16, and 0 for either by its prefix; no blanks.
int mpz_set_str(mpz_ptr result, const char *text, int base);
int mpz_init_set_str(mpz_ptr result, const char *text, int base);
char *mpz_get_str(char *text, int base, mpz_srcptr a);
size_t mpz_sizeinbase(mpz_srcptr a, int base); // exact in base 2, and otherwise enough

// arithmetic.c

int mpz_cmp(mpz_srcptr a, mpz_srcptr b);
int mpz_cmpabs(mpz_srcptr a, mpz_srcptr b);
int mpz_cmp_ui(mpz_srcptr a, uint64_t b);
void mpz_neg(mpz_ptr result, mpz_srcptr a);
void mpz_add(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_add_ui(mpz_ptr result, mpz_srcptr a, uint64_t b);
void mpz_sub(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_mul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_addmul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_submul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);

// bits.c

void mpz_mul_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits);
void mpz_tdiv_q_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits);
void mpz_fdiv_q_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits);
void mpz_fdiv_r_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits);
void mpz_and(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_ior(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_xor(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_setbit(mpz_ptr a, mp_bitcnt_t bit);
int mpz_tstbit(mpz_srcptr a, mp_bitcnt_t bit);
mp_bitcnt_t mpz_scan0(mpz_srcptr a, mp_bitcnt_t start);
mp_bitcnt_t mpz_scan1(mpz_srcptr a, mp_bitcnt_t start);

// division.c

void mpz_tdiv_qr(mpz_ptr quotient, mpz_ptr rest, mpz_srcptr a, mpz_srcptr b); // either may be NULL
void mpz_tdiv_r(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_fdiv_q(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_fdiv_r(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
void mpz_mod(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);
int mpz_divisible_p(mpz_srcptr a, mpz_srcptr b);
int mpz_invert(mpz_ptr result, mpz_srcptr a, mpz_srcptr modulus);
void mpz_sqrt(mpz_ptr result, mpz_srcptr a);
int mpz_probab_prime_p(mpz_srcptr a, int rounds);

// Only code that a plan never reaches calls these, so they are not defined.
uint64_t mpz_gcd_ui(mpz_ptr result, mpz_srcptr a, uint64_t b);
void mpz_ui_pow_ui(mpz_ptr result, uint64_t base, uint64_t exponent);

#endif
