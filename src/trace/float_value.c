#include "trace/float_value.h"

// A finite magnitude: significand * 2^exponent.
typedef struct {
    FloatWide significand;
    int exponent;
} Finite;

enum { WIDE_BITS = 128 };

static uint64_t sign_of(FloatFormat format, uint64_t a) {
    return a & float_sign_bit(format);
}

static uint64_t magnitude_of(FloatFormat format, uint64_t a) {
    return a & (float_sign_bit(format) - 1);
}

static bool is_zero(FloatFormat format, uint64_t a) {
    return magnitude_of(format, a) == 0;
}

static bool is_infinite(FloatFormat format, uint64_t a) {
    return magnitude_of(format, a) == float_infinity(format);
}

static bool is_nan(FloatFormat format, uint64_t a) {
    return magnitude_of(format, a) > float_infinity(format);
}

static uint64_t quieted(FloatFormat format, uint64_t nan) {
    return nan | float_hidden_bit(format) >> 1;
}

static uint64_t default_nan(FloatFormat format) {
    return quieted(format, float_sign_bit(format) | float_infinity(format));
}

static Finite unpack(FloatFormat format, uint64_t a) {
    int biased = (int)(magnitude_of(format, a) >> float_fraction_bits(format));
    uint64_t fraction = a & (float_hidden_bit(format) - 1);
    return (Finite){biased ? fraction | float_hidden_bit(format) : fraction,
                    (biased ? biased : 1) - float_bias(format) - (int)float_fraction_bits(format)};
}

// The same value with a significand of exactly so many bits, which is no fewer than it has.
static Finite widen(Finite x, int bits) {
    uint64_t high = (uint64_t)(x.significand >> 64);
    int zeros = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)x.significand | 1);
    int shift = bits - (WIDE_BITS - zeros);
    return (Finite){x.significand << shift, x.exponent - shift};
}

// Sets the lowest bit if any set bit is shifted out, which is all that rounding needs of them.
static FloatWide shift_sticky(FloatWide value, int amount) {
    if (amount >= WIDE_BITS) {
        return value != 0;
    }
    return value >> amount | (value >> amount << amount != value);
}

// The nearest float. If the significand's lowest bit is sticky, it must have at least two more bits
// than a float's. `sign` is the sign bit, in place.
static uint64_t pack(FloatFormat format, uint64_t sign, Finite x) {
    if (!x.significand) {
        return sign;
    }
    x = widen(x, WIDE_BITS);
    int biased = x.exponent + WIDE_BITS - 1 + float_bias(format);
    if (biased > 2 * float_bias(format)) {
        return sign | float_infinity(format);
    }
    int subnormal_shift = biased < 1 ? 1 - biased : 0;
    uint64_t quarters =
        (uint64_t)shift_sticky(x.significand, WIDE_BITS - format.precision - 2 + subnormal_shift);
    // The hidden bit adds one to the exponent, and a carry out of rounding does the right thing
    // too.
    return sign | (((uint64_t)(biased + subnormal_shift - 1) << float_fraction_bits(format)) +
                   ((quarters + 1 + (quarters >> 2 & 1)) >> 2));
}

// Both terms start at bit 125, far above their lowest set bit, so bits are lost only when one is
// too small to cancel the other.
static uint64_t add_finite(FloatFormat format, uint64_t x_sign, Finite x, uint64_t y_sign,
                           Finite y) {
    if (!x.significand || !y.significand) {
        return x.significand ? pack(format, x_sign, x)
                             : pack(format, y.significand ? y_sign : x_sign & y_sign, y);
    }
    x = widen(x, WIDE_BITS - 2);
    y = widen(y, WIDE_BITS - 2);
    int exponent = x.exponent > y.exponent ? x.exponent : y.exponent;
    FloatWide first = shift_sticky(x.significand, exponent - x.exponent);
    FloatWide second = shift_sticky(y.significand, exponent - y.exponent);
    FloatWide difference = first > second ? first - second : second - first;
    FloatWide sum = x_sign == y_sign ? first + second : difference;
    uint64_t sign = first > second ? x_sign : y_sign;
    return pack(format, sum ? sign : 0, (Finite){sum, exponent});
}

// From here to `compute`, no operand is a NaN.
static uint64_t add(FloatFormat format, uint64_t a, uint64_t b) {
    if (is_infinite(format, a)) {
        return (a ^ b) == float_sign_bit(format) ? default_nan(format) : a;
    }
    return is_infinite(format, b) ? b
                                  : add_finite(format, sign_of(format, a), unpack(format, a),
                                               sign_of(format, b), unpack(format, b));
}

static Finite exact_product(FloatFormat format, uint64_t a, uint64_t b) {
    Finite x = unpack(format, a);
    Finite y = unpack(format, b);
    return (Finite){x.significand * y.significand, x.exponent + y.exponent};
}

static uint64_t multiply(FloatFormat format, uint64_t a, uint64_t b) {
    uint64_t sign = sign_of(format, a ^ b);
    if (is_infinite(format, a) || is_infinite(format, b)) {
        return is_zero(format, a) || is_zero(format, b) ? default_nan(format)
                                                        : sign | float_infinity(format);
    }
    return pack(format, sign, exact_product(format, a, b));
}

static uint64_t multiply_add(FloatFormat format, uint64_t a, uint64_t b, uint64_t c) {
    if (is_infinite(format, a) || is_infinite(format, b)) {
        uint64_t product = multiply(format, a, b);
        return is_nan(format, product) ? product : add(format, product, c);
    }
    return is_infinite(format, c)
               ? c
               : add_finite(format, sign_of(format, a ^ b), exact_product(format, a, b),
                            sign_of(format, c), unpack(format, c));
}

static uint64_t divide(FloatFormat format, uint64_t a, uint64_t b) {
    uint64_t sign = sign_of(format, a ^ b);
    bool is_tiny = is_zero(format, a) || is_infinite(format, b);
    if (is_infinite(format, a) || is_zero(format, b)) {
        return is_tiny ? default_nan(format) : sign | float_infinity(format);
    }
    Finite x = widen(unpack(format, a), WIDE_BITS);
    Finite y = unpack(format, b);
    if (is_tiny || !y.significand) {
        return sign;
    }
    FloatWide quotient = x.significand / y.significand;
    bool is_inexact = quotient * y.significand != x.significand;
    return pack(format, sign, (Finite){quotient | is_inexact, x.exponent - y.exponent});
}

static uint64_t square_root(FloatFormat format, uint64_t a) {
    if (is_zero(format, a) || a == float_infinity(format)) {
        return a;
    }
    if (sign_of(format, a)) {
        return default_nan(format);
    }
    int root_bits = format.precision + 2;
    Finite x = widen(unpack(format, a), 2 * root_bits - 1);
    x = x.exponent & 1 ? widen(x, 2 * root_bits) : x;
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << (root_bits - 1); bit; bit >>= 1) {
        root += (FloatWide)(root + bit) * (root + bit) <= x.significand ? bit : 0;
    }
    bool is_inexact = (FloatWide)root * root != x.significand;
    return pack(format, 0, (Finite){root | is_inexact, x.exponent / 2});
}

static uint64_t scale(FloatFormat format, uint64_t sign, Finite x, int64_t exponent) {
    enum { FAR_ENOUGH = 4096 }; // to overflow or underflow any float
    exponent = exponent > FAR_ENOUGH ? FAR_ENOUGH : exponent;
    x.exponent += (int)(exponent < -FAR_ENOUGH ? -FAR_ENOUGH : exponent);
    return pack(format, sign, x);
}

static uint64_t whole(FloatFormat format, uint64_t a, FloatRounding rounding) {
    Finite x = unpack(format, a);
    if (x.exponent >= 0) {
        return a;
    }
    uint64_t sign = sign_of(format, a);
    // The whole part, then the bit worth a half, then whether any lower bit is set.
    FloatWide quarters = shift_sticky(x.significand << 2, -x.exponent);
    if (rounding == FLOAT_NEAREST_AWAY) {
        quarters += 2;
    } else if (rounding == FLOAT_NEAREST_EVEN) {
        quarters += 1 + (quarters >> 2 & 1);
    } else if (rounding == (sign ? FLOAT_DOWNWARD : FLOAT_UPWARD)) {
        quarters += 3;
    }
    return pack(format, sign, (Finite){quarters >> 2, 0});
}

static uint64_t compute(FloatOperation operation, uint64_t a, uint64_t b, uint64_t c) {
    FloatFormat format = operation.format;
    switch (operation.kind) {
    case FLOAT_ADD:
        return add(format, a, b);
    case FLOAT_SUBTRACT:
        return add(format, a, b ^ float_sign_bit(format));
    case FLOAT_MULTIPLY:
        return multiply(format, a, b);
    case FLOAT_DIVIDE:
        return divide(format, a, b);
    case FLOAT_MULTIPLY_ADD:
        return multiply_add(format, a, b, c);
    case FLOAT_SQUARE_ROOT:
        return square_root(format, a);
    default:
        return whole(format, a, operation.parameter);
    }
}

// The first NaN among the operands is the result.
static uint64_t compute_with_nans(FloatOperation operation, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t operands[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        if (is_nan(operation.format, operands[i])) {
            return quieted(operation.format, operands[i]);
        }
    }
    return compute(operation, a, b, c);
}

static uint64_t convert(FloatFormat format, FloatFormat target, uint64_t a) {
    uint64_t sign = sign_of(format, a) ? float_sign_bit(target) : 0;
    if (is_nan(format, a)) {
        FloatWide fraction = a & (float_hidden_bit(format) - 1);
        uint64_t moved = (uint64_t)(fraction << target.precision >> format.precision);
        return quieted(target, sign | float_infinity(target) | moved);
    }
    return is_infinite(format, a) ? sign | float_infinity(target)
                                  : pack(target, sign, unpack(format, a));
}

static uint64_t to_integer(FloatFormat format, uint64_t a, int bits) {
    Finite x = unpack(format, a);
    FloatWide least = (FloatWide)1 << (bits - 1);
    FloatWide magnitude = least;
    if (magnitude_of(format, a) < float_infinity(format) && x.exponent + format.precision < bits) {
        int shift = x.exponent > -WIDE_BITS ? -x.exponent : WIDE_BITS - 1;
        magnitude = shift > 0 ? x.significand >> shift : x.significand << -shift;
    }
    return (uint64_t)((sign_of(format, a) ? -magnitude : magnitude) & (2 * least - 1));
}

static int64_t rank(FloatFormat format, uint64_t a) {
    int64_t magnitude = (int64_t)magnitude_of(format, a);
    return sign_of(format, a) ? -magnitude : magnitude;
}

static FloatOutcome compare(FloatFormat format, uint64_t a, uint64_t b) {
    if (is_nan(format, a) || is_nan(format, b)) {
        return FLOAT_UNORDERED;
    }
    if (rank(format, a) == rank(format, b)) {
        return FLOAT_EQUAL;
    }
    return rank(format, a) < rank(format, b) ? FLOAT_LESS : FLOAT_GREATER;
}

FloatWide float_value(FloatOperation operation, FloatWide a, uint64_t b) {
    FloatFormat format = operation.format;
    uint32_t width = float_width(format);
    uint64_t first = (uint64_t)a & (2 * float_sign_bit(format) - 1);
    switch (operation.kind) {
    case FLOAT_PAIR:
        return (FloatWide)b << width | first;
    case FLOAT_MULTIPLY_ADD:
        return compute_with_nans(operation, first, (uint64_t)(a >> width), b);
    case FLOAT_SCALE:
        if (magnitude_of(format, first) >= float_infinity(format)) {
            return convert(format, format, first);
        }
        return scale(format, sign_of(format, first), unpack(format, first), (int64_t)b);
    case FLOAT_FROM_INTEGER:
        return scale(format, 0, (Finite){a, 0}, (int64_t)b);
    case FLOAT_CONVERT:
        return convert(format, operation.target, first);
    case FLOAT_TO_INTEGER:
        return to_integer(format, first, operation.parameter);
    case FLOAT_COMPARE:
        return (compare(format, first, b) & operation.parameter) != 0;
    default:
        return compute_with_nans(operation, first, b, 0);
    }
}

// With a bias of at least the precision, no root is subnormal and the largest floats are whole.
static bool is_valid_format(FloatFormat format) {
    return format.exponent_bits >= 3 && format.exponent_bits <= FLOAT_BINARY64.exponent_bits &&
           format.precision >= 2 && format.precision <= FLOAT_BINARY64.precision &&
           format.precision <= float_bias(format);
}

bool float_is_valid(FloatOperation operation) {
    return operation.kind < FLOAT_KIND_COUNT && is_valid_format(operation.format) &&
           is_valid_format(operation.target) &&
           (operation.kind != FLOAT_TO_INTEGER ||
            (operation.parameter >= 2 && operation.parameter <= FLOAT_MOST_INTEGER_BITS));
}
