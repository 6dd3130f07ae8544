#include "format.h"

uint64_t SOFT(add)(uint64_t width, uint64_t a, uint64_t b) {
    enum { GUARD_BITS = 3 };
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    bool is_swapped = magnitude_of(width, a) < magnitude_of(width, b);
    uint64_t larger = is_swapped ? b : a;
    uint64_t smaller = is_swapped ? a : b;
    bool subtracts = sign_of(width, a ^ b);
    if (is_infinite(width, larger)) {
        return subtracts && is_infinite(width, smaller) ? default_nan(width) : larger;
    }
    Finite x = unpack(width, larger);
    Finite y = unpack(width, smaller);
    uint64_t first = x.significand << GUARD_BITS;
    uint64_t second = shift_sticky(y.significand << GUARD_BITS, x.exponent - y.exponent);
    uint64_t sum = subtracts ? first - second : first + second;
    return SOFT(pack)(width, sign_of(width, sum ? larger : a & b), sum, x.exponent - GUARD_BITS);
}

uint64_t SOFT(subtract)(uint64_t width, uint64_t a, uint64_t b) {
    return SOFT(add)(width, a, is_nan(width, b) ? b : b ^ sign_bit(width));
}

static Wide shift_wide_sticky(Wide value, int amount) {
    int shift = amount < 127 ? amount : 127;
    Wide kept = value >> shift;
    return kept | (kept << shift != value);
}

// All three are finite and not zero. Both terms start near bit 125, far above their lowest set bit,
// so bits are lost only when one is too small to cancel the other.
static uint64_t add_to_product(uint64_t width, uint64_t a, uint64_t b, uint64_t c) {
    Finite x = unpack_normalized(width, a);
    Finite y = unpack_normalized(width, b);
    Finite z = unpack_normalized(width, c);
    int product_shift = 124 - 2 * fraction_bits(width);
    int addend_shift = 125 - fraction_bits(width);
    int product_exponent = x.exponent + y.exponent - product_shift;
    int addend_exponent = z.exponent - addend_shift;
    int exponent = product_exponent > addend_exponent ? product_exponent : addend_exponent;
    Wide product = shift_wide_sticky((Wide)x.significand * y.significand << product_shift,
                                     exponent - product_exponent);
    Wide addend =
        shift_wide_sticky((Wide)z.significand << addend_shift, exponent - addend_exponent);
    Wide difference = product > addend ? product - addend : addend - product;
    Wide sum = sign_of(width, a ^ b ^ c) ? difference : product + addend;
    uint64_t sign = sign_of(width, product > addend ? a ^ b : c);
    return SOFT(pack_wide)(width, sum ? sign : 0, sum, exponent);
}

uint64_t SOFT(fused_multiply_add)(uint64_t width, uint64_t a, uint64_t b, uint64_t c) {
    if (is_nan(width, a) || is_nan(width, b) || is_nan(width, c)) {
        return first_nan(width, a, is_nan(width, b) ? b : c);
    }
    bool is_exact =
        is_zero(width, a) || is_zero(width, b) || is_infinite(width, a) || is_infinite(width, b);
    if (is_exact || is_zero(width, c)) {
        // A product that rounds to zero keeps its sign, which adding a zero could change.
        uint64_t product = SOFT(multiply)(width, a, b);
        return is_exact ? SOFT(add)(width, product, c) : product;
    }
    return is_infinite(width, c) ? c : add_to_product(width, a, b, c);
}
