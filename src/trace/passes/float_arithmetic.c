// Each operation works out its exact result on the finite parts, whatever the operands are, and
// rounds that. Infinities and NaNs then override it.
#include "trace/passes/float_parts.h"

// What the exponents of two factors add up to, beyond that of their product.
static int64_t exponent_excess(Floats floats) {
    return float_bias(floats.format) + (int64_t)float_fraction_bits(floats.format);
}

// A constant's trailing zeros would only widen the window.
static uint32_t drop_zeros(Trace *trace, FloatFinite *x) {
    if (term_is_node(x->significand) || num_is(x->significand, 0)) {
        return 0;
    }
    uint32_t zeros = num_trailing_zeros(x->significand);
    *x = (FloatFinite){plus(trace, x->exponent, zeros),
                       num_shift_right(trace->numbers, x->significand, zeros)};
    return zeros;
}

static Term signed_significand(Trace *trace, const FloatParts *a) {
    return negated_if(trace, a->sign, a->finite.significand);
}

// The difference of the exponents is high * span + low, and `a` is shifted left by the low part.
// Where the high part is 0 that aligns it with `b`, and where it is -1, with `b` shifted by a whole
// span. Otherwise the smaller is less than a quarter of the other's last place, and is left out.
static FloatExact exact_sum(Floats floats, const FloatParts *a, const FloatParts *b) {
    Trace *trace = floats.trace;
    uint32_t exponent_bits = floats.format.exponent_bits;
    uint32_t low_bits = smaller(num_width(num_small(floats.format.precision + 1)), exponent_bits);
    uint32_t span = 1U << low_bits;
    int64_t level = (int64_t)1 << (exponent_bits - low_bits);
    Term difference =
        plus(trace, trace_sub(trace, a->finite.exponent, b->finite.exponent), level * span);
    Term low = trace_bits(trace, difference, 0, low_bits);
    Term high = trace_bits(trace, difference, low_bits, exponent_bits + 1 - low_bits);
    Term a_leads = trace_bits(trace, difference, exponent_bits, 1);
    Term a_counts = one_of(trace, a_leads, trace_equal(trace, high, num_small(level - 1)));
    Term a_factor = trace_mul(trace, a_counts, power_of_two(trace, low));
    Term b_factor = trace_add(trace, trace_equal(trace, high, num_small(level)),
                              trace_shift_left(trace, trace_not(trace, a_leads), span));
    Term first = trace_mul(trace, signed_significand(trace, a), a_factor);
    Term second = trace_mul(trace, signed_significand(trace, b), b_factor);
    Term a_base = trace_sub(trace, a->finite.exponent, low);
    Term b_base = plus(trace, b->finite.exponent, -(int64_t)span);
    return (FloatExact){.value = trace_add(trace, first, second),
                        .exponent = trace_select(trace, a_leads, a_base, b_base),
                        .is_at_most_doubled = true};
}

// A sum often starts from the constant 0.
static FloatRounded plus_zero(Trace *trace, const FloatParts *a) {
    Term is_zero = trace_is_zero(trace, a->finite.significand);
    return (FloatRounded){.finite = a->finite,
                          .is_negative = trace_and(trace, a->sign, trace_not(trace, is_zero)),
                          .is_exactly_zero = is_zero};
}

// A term of a sum, apart from its finite magnitude.
typedef struct {
    Term sign;
    Term is_special;
    Term is_infinite;
} Addend;

static Addend addend_of(Trace *trace, const FloatParts *a) {
    return (Addend){a->sign, a->is_special, parts_is_infinite(trace, a)};
}

static FloatResult sum_result(Trace *trace, FloatRounded sum, Addend a, Addend b) {
    FloatResult result = {.finite = sum.finite, .is_zero = sum.is_exactly_zero};
    Term are_negative = trace_and(trace, a.sign, b.sign);
    Term sign = one_of(trace, sum.is_negative, trace_and(trace, sum.is_exactly_zero, are_negative));
    sign = trace_select(trace, b.is_special, b.sign, sign);
    result.sign = trace_select(trace, a.is_special, a.sign, sign);
    result.is_special = trace_or(trace, trace_or(trace, a.is_special, b.is_special), sum.overflows);
    Term are_infinite = trace_and(trace, a.is_infinite, b.is_infinite);
    result.is_invalid = trace_and(trace, are_infinite, trace_xor(trace, a.sign, b.sign));
    return result;
}

FloatParts floats_add(Floats floats, const FloatParts *a, const FloatParts *b, bool subtracts) {
    Trace *trace = floats.trace;
    FloatParts addend = *b;
    addend.sign = subtracts ? trace_not(trace, b->sign) : b->sign;
    bool a_is_zero = num_is(a->is_zero, 1);
    FloatRounded sum = a_is_zero || num_is(b->is_zero, 1)
                           ? plus_zero(trace, a_is_zero ? &addend : a)
                           : floats_round(floats, exact_sum(floats, a, &addend));
    Addend first = addend_of(trace, a);
    FloatResult result = sum_result(trace, sum, first, addend_of(trace, &addend));
    return parts_finish(floats, result, (const FloatParts *[]){a, b}, 2);
}

// One factor has its hidden bit, or else the product is far below the normal floats.
static FloatExact exact_product(Floats floats, FloatFinite x, FloatFinite y) {
    Trace *trace = floats.trace;
    uint32_t precision = floats.format.precision;
    uint32_t zeros = drop_zeros(trace, &x);
    zeros += drop_zeros(trace, &y);
    Term value = trace_mul(trace, x.significand, y.significand);
    Term exponents = trace_add(trace, x.exponent, y.exponent);
    return (FloatExact){.value = value,
                        .exponent = plus(trace, exponents, -exponent_excess(floats)),
                        .least_width = precision - smaller(zeros, precision)};
}

static Term is_infinity_times_zero(Trace *trace, const FloatParts *a, const FloatParts *b) {
    Term first = trace_and(trace, parts_is_infinite(trace, a), b->is_zero);
    return one_of(trace, first, trace_and(trace, parts_is_infinite(trace, b), a->is_zero));
}

FloatParts floats_multiply(Floats floats, const FloatParts *a, const FloatParts *b) {
    Trace *trace = floats.trace;
    FloatRounded product = floats_round(floats, exact_product(floats, a->finite, b->finite));
    FloatResult result = {.sign = trace_xor(trace, a->sign, b->sign), .finite = product.finite};
    result.is_zero = trace_is_zero(trace, product.finite.significand);
    result.is_special =
        trace_or(trace, trace_or(trace, a->is_special, b->is_special), product.overflows);
    result.is_invalid = is_infinity_times_zero(trace, a, b);
    return parts_finish(floats, result, (const FloatParts *[]){a, b}, 2);
}

// Zero becomes the least subnormal, for operations that would have no answer.
static FloatFinite without_zero(Floats floats, FloatFinite x) {
    Trace *trace = floats.trace;
    Term positive = trace_add(trace, x.significand, trace_is_zero(trace, x.significand));
    x.significand = bounded(trace, positive, 1, 2 * (int64_t)float_hidden_bit(floats.format) - 1);
    return x;
}

FloatParts floats_divide(Floats floats, const FloatParts *a, const FloatParts *b) {
    Trace *trace = floats.trace;
    FloatFinite x = a->finite;
    FloatFinite y = without_zero(floats, b->finite);
    drop_zeros(trace, &x);
    drop_zeros(trace, &y);
    FloatExact exact = {.value = trace_select(trace, b->is_special, NUM_ZERO, x.significand),
                        .divisor = y.significand};
    exact.exponent = plus(trace, trace_sub(trace, x.exponent, y.exponent), exponent_excess(floats));
    FloatRounded quotient = floats_round(floats, exact);
    FloatResult result = {.sign = trace_xor(trace, a->sign, b->sign), .finite = quotient.finite};
    result.is_zero = trace_is_zero(trace, quotient.finite.significand);
    Term is_huge = trace_or(trace, a->is_special, one_of(trace, b->is_nan, b->is_zero));
    result.is_special = trace_or(trace, is_huge, quotient.overflows);
    Term a_is_infinite = parts_is_infinite(trace, a);
    Term are_infinite = trace_and(trace, a_is_infinite, parts_is_infinite(trace, b));
    result.is_invalid = one_of(trace, are_infinite, trace_and(trace, a->is_zero, b->is_zero));
    return parts_finish(floats, result, (const FloatParts *[]){a, b}, 2);
}

// The product stays in one place, and the addend is shifted to it. Once the smaller of the two lies
// two bits below the other's last place, only its sign can matter, so it goes no further. A product
// of zero has no place of its own, and counts as the smaller.
static FloatExact exact_product_sum(Floats floats, Term sign, FloatExact product,
                                    const FloatParts *c) {
    Trace *trace = floats.trace;
    uint32_t below = 2U * floats.format.precision + 2 - product.least_width;
    int64_t most = below + trace_width(trace, product.value) + 2;
    Term base = plus(trace, product.exponent, -(int64_t)below);
    Term distance = trace_sub(trace, c->finite.exponent, base);
    distance = trace_select(trace, trace_is_zero(trace, product.value), num_small(most), distance);
    Term is_below = trace_less(trace, distance, NUM_ZERO);
    Term is_above = trace_less(trace, num_small(most), distance);
    Term shift = trace_select(trace, is_above, num_small(most), distance);
    shift = bounded(trace, trace_select(trace, is_below, NUM_ZERO, shift), 0, most);
    Term first = trace_shift_left(trace, negated_if(trace, sign, product.value), below);
    Term addend = signed_significand(trace, c);
    Term second = trace_mul(trace, addend, power_of_two(trace, shift));
    Term exponent =
        trace_select(trace, is_below, base, trace_sub(trace, c->finite.exponent, shift));
    Range exponents = {num_small(1 - most), trace_range(trace, exponent).high};
    return (FloatExact){.value = trace_add(trace, first, second),
                        .exponent = node_keep_bounds(trace, exponent, exponents)};
}

FloatParts floats_multiply_add(Floats floats, const FloatParts *a, const FloatParts *b,
                               const FloatParts *c) {
    Trace *trace = floats.trace;
    Addend product = {.sign = trace_xor(trace, a->sign, b->sign)};
    product.is_infinite = product.is_special = trace_or(trace, a->is_special, b->is_special);
    FloatExact exact = exact_product(floats, a->finite, b->finite);
    FloatRounded sum = floats_round(floats, exact_product_sum(floats, product.sign, exact, c));
    FloatResult result = sum_result(trace, sum, product, addend_of(trace, c));
    result.is_zero = trace_is_zero(trace, sum.finite.significand);
    Term has_nan = trace_or(trace, a->is_nan, trace_or(trace, b->is_nan, c->is_nan));
    Term is_invalid = trace_or(trace, result.is_invalid, is_infinity_times_zero(trace, a, b));
    result.is_invalid = trace_and(trace, is_invalid, trace_not(trace, has_nan));
    return parts_finish(floats, result, (const FloatParts *[]){a, b, c}, 3);
}

FloatParts floats_square_root(Floats floats, const FloatParts *a) {
    Trace *trace = floats.trace;
    FloatFinite root = floats_root(floats, without_zero(floats, a->finite));
    FloatResult result = {.sign = a->sign, .is_zero = a->is_zero};
    Term is_exempt = one_of(trace, a->is_zero, a->is_nan);
    result.is_invalid = trace_and(trace, a->sign, trace_not(trace, is_exempt));
    result.is_special = trace_or(trace, a->is_special, result.is_invalid);
    result.finite.exponent = trace_select(trace, a->is_zero, NUM_ONE, root.exponent);
    result.finite.significand = trace_select(trace, a->is_zero, NUM_ZERO, root.significand);
    return parts_finish(floats, result, &a, 1);
}
