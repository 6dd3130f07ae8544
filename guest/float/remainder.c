#include "format.h"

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
