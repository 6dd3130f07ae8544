#include "format.h"

uint64_t SOFT(multiply)(uint64_t width, uint64_t a, uint64_t b) {
    uint64_t sign = sign_of(width, a ^ b);
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    if (is_infinite(width, a) || is_infinite(width, b)) {
        return is_zero(width, a) || is_zero(width, b) ? default_nan(width) : sign | infinity(width);
    }
    Finite x = unpack(width, a);
    Finite y = unpack(width, b);
    return SOFT(pack_wide)(width, sign, (Wide)x.significand * y.significand,
                           x.exponent + y.exponent);
}

uint64_t SOFT(divide)(uint64_t width, uint64_t a, uint64_t b) {
    uint64_t sign = sign_of(width, a ^ b);
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    bool is_huge = is_infinite(width, a) || is_zero(width, b);
    bool is_tiny = is_zero(width, a) || is_infinite(width, b);
    if (is_huge) {
        return is_tiny ? default_nan(width) : sign | infinity(width);
    }
    if (is_tiny) {
        return sign;
    }
    Finite x = unpack_normalized(width, a);
    Finite y = unpack_normalized(width, b);
    int shift = fraction_bits(width) + 3;
    Wide dividend = (Wide)x.significand << shift;
    uint64_t quotient = (uint64_t)(dividend / y.significand);
    bool is_inexact = (Wide)quotient * y.significand != dividend;
    return SOFT(pack)(width, sign, quotient | is_inexact, x.exponent - y.exponent - shift);
}

// 2^power modulo `modulus`, for a power below 2^bits.
static uint64_t power_of_two(unsigned power, int bits, uint64_t modulus) {
    enum { DIRECT_BITS = 6 };
    int bit = bits - DIRECT_BITS;
    uint64_t result = ((uint64_t)1 << (power >> bit)) % modulus;
    while (bit--) {
        Wide square = (Wide)result * result;
        result = (uint64_t)((power >> bit & 1 ? 2 * square : square) % modulus);
    }
    return result;
}

uint64_t SOFT(remainder)(uint64_t width, uint64_t a, uint64_t b) {
    if (is_nan(width, a) || is_nan(width, b)) {
        return first_nan(width, a, b);
    }
    if (is_infinite(width, a) || is_zero(width, b)) {
        return default_nan(width);
    }
    if (magnitude_of(width, a) < magnitude_of(width, b)) {
        return a;
    }
    Finite x = unpack(width, a);
    Finite y = unpack(width, b);
    uint64_t factor =
        power_of_two((unsigned)(x.exponent - y.exponent), width == 32 ? 8 : 11, y.significand);
    uint64_t rest = (uint64_t)((Wide)x.significand * factor % y.significand);
    return SOFT(pack)(width, sign_of(width, a), rest, y.exponent);
}

uint64_t SOFT(square_root)(uint64_t width, uint64_t a) {
    if (is_nan(width, a)) {
        return quieted(width, a);
    }
    if (is_zero(width, a) || a == infinity(width)) {
        return a;
    }
    if (sign_of(width, a)) {
        return default_nan(width);
    }
    Finite x = unpack_normalized(width, a);
    // The exponent becomes even, and the root gets one bit more than a float has.
    int shift = fraction_bits(width) + 2;
    bool is_odd = (x.exponent - shift) & 1;
    Wide radicand = (Wide)(is_odd ? 2 * x.significand : x.significand) << shift;
    uint64_t root = 0;
    for (int bit = fraction_bits(width) + 1; bit >= 0; bit--) {
        uint64_t trial = root + ((uint64_t)1 << bit);
        root = (Wide)trial * trial <= radicand ? trial : root;
    }
    bool is_inexact = (Wide)root * root != radicand;
    return SOFT(pack)(width, 0, 2 * root + is_inexact, (x.exponent - shift - is_odd) / 2 - 1);
}

uint64_t SOFT(scale)(uint64_t width, uint64_t a, int64_t exponent) {
    enum { FAR_ENOUGH = 4096 }; // to overflow or underflow any float
    if (magnitude_of(width, a) >= infinity(width)) {
        return SOFT(canonicalize)(width, a);
    }
    exponent = exponent > FAR_ENOUGH ? FAR_ENOUGH : exponent;
    exponent = exponent < -FAR_ENOUGH ? -FAR_ENOUGH : exponent;
    Finite x = unpack(width, a);
    return SOFT(pack)(width, sign_of(width, a), x.significand, x.exponent + (int)exponent);
}
