// Natural numbers as arrays of limbs.
#include <string.h>

#include "wasm/integers/gmp.h"

__extension__ typedef unsigned __int128 DoubleLimb;

mp_limb_t mpn_cnd_add_n(mp_limb_t adds, mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b,
                        mp_size_t size) {
    mp_limb_t carry = 0;
    for (mp_size_t i = 0; i < size; i++) {
        DoubleLimb total = (DoubleLimb)a[i] + (adds ? b[i] : 0) + carry;
        sum[i] = (mp_limb_t)total;
        carry = (mp_limb_t)(total >> 64);
    }
    return carry;
}

mp_limb_t mpn_add_n(mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    return mpn_cnd_add_n(1, sum, a, b, size);
}

mp_limb_t mpn_sub_n(mp_limb_t *rest, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    mp_limb_t borrow = 0;
    for (mp_size_t i = 0; i < size; i++) {
        DoubleLimb total = (DoubleLimb)a[i] - b[i] - borrow;
        rest[i] = (mp_limb_t)total;
        borrow = (mp_limb_t)(total >> 127);
    }
    return borrow;
}

mp_limb_t mpn_addmul_1(mp_limb_t *sum, const mp_limb_t *a, mp_size_t size, mp_limb_t factor) {
    mp_limb_t carry = 0;
    for (mp_size_t i = 0; i < size; i++) {
        DoubleLimb total = (DoubleLimb)a[i] * factor + sum[i] + carry;
        sum[i] = (mp_limb_t)total;
        carry = (mp_limb_t)(total >> 64);
    }
    return carry;
}

void mpn_mul(mp_limb_t *product, const mp_limb_t *a, mp_size_t a_size, const mp_limb_t *b,
             mp_size_t b_size) {
    memset(product, 0, (size_t)a_size * sizeof *product);
    for (mp_size_t i = 0; i < b_size; i++) {
        product[a_size + i] = mpn_addmul_1(product + i, a, a_size, b[i]);
    }
}

void mpn_mul_n(mp_limb_t *product, const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    mpn_mul(product, a, size, b, size);
}

int mpn_cmp(const mp_limb_t *a, const mp_limb_t *b, mp_size_t size) {
    while (size--) {
        if (a[size] != b[size]) {
            return a[size] < b[size] ? -1 : 1;
        }
    }
    return 0;
}

int mpn_zero_p(const mp_limb_t *a, mp_size_t size) {
    while (size && !a[size - 1]) {
        size--;
    }
    return size == 0;
}

mp_bitcnt_t mpn_scan1(const mp_limb_t *a, mp_bitcnt_t start) {
    size_t at = (size_t)(start / 64);
    mp_limb_t limb = a[at] >> start % 64 << start % 64;
    while (!limb) {
        limb = a[++at];
    }
    return 64 * (mp_bitcnt_t)at + (mp_bitcnt_t)__builtin_ctzll(limb);
}
