// An integer's memory, and its bytes and digits.
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "wasm/integers/gmp.h"

static const char DIGITS[] = "0123456789abcdef";

void mpz_clear(mpz_ptr a) {
    if (a->capacity) {
        free(a->limbs);
    }
}

void mpz_clears(mpz_ptr first, ...) {
    va_list others;
    va_start(others, first);
    for (mpz_ptr a = first; a; a = va_arg(others, mpz_ptr)) {
        mpz_clear(a);
    }
    va_end(others);
}

mp_limb_t *mpz_limbs_write(mpz_ptr a, mp_size_t size) {
    if (size > a->capacity || !a->limbs) {
        bool fits = (size_t)size < SIZE_MAX / sizeof *a->limbs;
        mp_limb_t *limbs = fits ? realloc(a->limbs, ((size_t)size + 1) * sizeof *limbs) : NULL;
        if (!limbs) {
            abort();
        }
        a->limbs = limbs;
        a->capacity = size + 1;
    }
    return a->limbs;
}

void mpz_limbs_finish(mpz_ptr a, mp_size_t size) {
    mp_size_t count = labs(size);
    while (count && !a->limbs[count - 1]) {
        count--;
    }
    a->size = size < 0 ? -count : count;
}

mpz_srcptr mpz_roinit_n(mpz_ptr view, const mp_limb_t *limbs, mp_size_t size) {
    *view = (Integer){.limbs = (mp_limb_t *)limbs};
    mpz_limbs_finish(view, size);
    return view;
}

void mpz_swap(mpz_ptr a, mpz_ptr b) {
    Integer first = *a;
    *a = *b;
    *b = first;
}

void mpz_set(mpz_ptr result, mpz_srcptr a) {
    mp_limb_t *limbs = mpz_limbs_write(result, labs(a->size));
    if (a->size) {
        memmove(limbs, a->limbs, mpz_size(a) * sizeof *limbs);
    }
    result->size = a->size;
}

void mpz_init_set(mpz_ptr result, mpz_srcptr a) {
    mpz_init(result);
    mpz_set(result, a);
}

void mpz_set_ui(mpz_ptr result, uint64_t value) {
    *mpz_limbs_write(result, 1) = value;
    result->size = value != 0;
}

void mpz_import(mpz_ptr result, size_t count, int order, size_t size, int endian, size_t nails,
                const void *bytes) {
    if (order != -1 || size != 1 || endian || nails) {
        abort();
    }
    mp_size_t length = (mp_size_t)(count / 8 + 1);
    mp_limb_t *limbs = mpz_limbs_write(result, length);
    limbs[length - 1] = 0;
    if (count) {
        memcpy(limbs, bytes, count);
    }
    mpz_limbs_finish(result, length);
}

int mpz_set_str(mpz_ptr result, const char *text, int base) {
    bool is_negative = *text == '-';
    text += is_negative;
    if (!base) {
        base = text[0] == '0' && (text[1] | ' ') == 'x' ? 16 : 10;
        text += base == 16 ? 2 : 0;
    }
    mpz_t radix;
    mp_limb_t radix_limb = (mp_limb_t)base;
    mpz_set_ui(result, 0);
    do {
        const char *digit = memchr(DIGITS, *text >= 'A' ? *text | ' ' : *text, (size_t)base);
        if (!digit) {
            return -1;
        }
        mpz_mul(result, result, mpz_roinit_n(radix, &radix_limb, 1));
        mpz_add_ui(result, result, (uint64_t)(digit - DIGITS));
    } while (*++text);
    result->size = is_negative ? -result->size : result->size;
    return 0;
}

int mpz_init_set_str(mpz_ptr result, const char *text, int base) {
    mpz_init(result);
    return mpz_set_str(result, text, base);
}

// Divides the magnitude by a small number, and returns what is left.
static uint32_t take_digit(mpz_ptr a, uint32_t base) {
    uint64_t rest = 0;
    for (size_t i = mpz_size(a); i--;) {
        uint64_t high = rest << 32 | a->limbs[i] >> 32;
        uint64_t low = high % base << 32 | (uint32_t)a->limbs[i];
        a->limbs[i] = high / base << 32 | low / base;
        rest = low % base;
    }
    mpz_limbs_finish(a, a->size);
    return (uint32_t)rest;
}

char *mpz_get_str(char *text, int base, mpz_srcptr a) {
    mpz_t rest;
    mpz_init(rest);
    mpz_tdiv_q_2exp(rest, a, 0); // a copy, which clang's analyzer cannot follow through mpz_set
    size_t length = 0;
    do {
        text[length++] = DIGITS[take_digit(rest, (uint32_t)base)];
    } while (rest->size);
    mpz_clear(rest);
    if (a->size < 0) {
        text[length++] = '-';
    }
    text[length] = '\0';
    for (size_t i = 0; i < length / 2; i++) {
        char digit = text[i];
        text[i] = text[length - 1 - i];
        text[length - 1 - i] = digit;
    }
    return text;
}

size_t mpz_sizeinbase(mpz_srcptr a, int base) {
    size_t size = mpz_size(a);
    size_t bits = size ? 64 * size - (size_t)__builtin_clzll(a->limbs[size - 1]) : 1;
    size_t per_digit = (size_t)(31 - __builtin_clz((unsigned)base));
    return (bits + per_digit - 1) / per_digit;
}
