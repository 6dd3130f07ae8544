// Conversions and comparisons.
#include "trace/passes/float_parts.h"

// The float with the sign of `a`, unless that is special, and the magnitude of `exact`.
static FloatParts round_like(Floats floats, const FloatParts *a, FloatExact exact) {
    Trace *trace = floats.trace;
    FloatRounded rounded = floats_round(floats, exact);
    FloatResult result = {.sign = a->sign, .finite = rounded.finite};
    result.is_zero = trace_is_zero(trace, rounded.finite.significand);
    result.is_special = trace_or(trace, a->is_special, rounded.overflows);
    return parts_finish(floats, result, &a, 1);
}

FloatParts floats_scale(Floats floats, const FloatParts *a, Term exponent) {
    return round_like(
        floats, a,
        (FloatExact){.value = a->finite.significand,
                     .exponent = trace_add(floats.trace, a->finite.exponent, exponent)});
}

// The exponent of a float whose significand counts ones.
static int64_t whole_exponent(FloatFormat format) {
    return float_bias(format) + (int64_t)float_fraction_bits(format);
}

FloatParts floats_from_integer(Floats floats, Term natural, Term exponent) {
    return round_like(
        floats, &(FloatParts){0},
        (FloatExact){.value = natural,
                     .exponent = plus(floats.trace, exponent, whole_exponent(floats.format))});
}

FloatParts floats_convert(Floats floats, FloatFormat source, const FloatParts *a) {
    Trace *trace = floats.trace;
    FloatFormat target = floats.format;
    FloatParts moved = *a;
    moved.payload = trace_bits(trace, trace_shift_left(trace, a->payload, target.precision),
                               source.precision, target.precision - 2U);
    int64_t change = whole_exponent(target) - whole_exponent(source);
    bool keeps_subnormals = target.exponent_bits <= source.exponent_bits;
    return round_like(floats, &moved,
                      (FloatExact){.value = a->finite.significand,
                                   .exponent = plus(trace, a->finite.exponent, change),
                                   .least_width = keeps_subnormals ? source.precision : 1});
}

// `fixed` has so many bits after its point.
static Term rounds_up(Trace *trace, Term sign, Term fixed, uint32_t point, FloatRounding rounding) {
    Term half = trace_bits(trace, fixed, point - 1, 1);
    if (rounding == FLOAT_TOWARD_ZERO || rounding == FLOAT_NEAREST_AWAY) {
        return rounding == FLOAT_NEAREST_AWAY ? half : NUM_ZERO;
    }
    if (rounding == FLOAT_NEAREST_EVEN) {
        Term odd = trace_bits(trace, fixed, point, 1);
        Term others = trace_add(trace, trace_bits(trace, fixed, 0, point - 1), odd);
        return trace_and(trace, half, trace_not(trace, trace_is_zero(trace, others)));
    }
    Term is_inexact = trace_not(trace, trace_is_zero(trace, trace_bits(trace, fixed, 0, point)));
    return trace_and(trace, rounding == FLOAT_DOWNWARD ? sign : trace_not(trace, sign), is_inexact);
}

// Magnitudes below a quarter all round alike, and those without a fraction stay as they are.
FloatParts floats_whole(Floats floats, const FloatParts *a, FloatRounding rounding) {
    Trace *trace = floats.trace;
    uint32_t point = floats.format.precision + 1U;
    int bias = float_bias(floats.format);
    Term shift = plus(trace, a->finite.exponent, 2 - bias);
    Term is_tiny = trace_less(trace, shift, NUM_ZERO);
    shift =
        trace_select(trace, trace_less(trace, shift, num_small(point)), shift, num_small(point));
    shift = bounded(trace, trace_select(trace, is_tiny, NUM_ZERO, shift), 0, point);
    Term fixed = trace_mul(trace, a->finite.significand, power_of_two(trace, shift));
    Term up = rounds_up(trace, a->sign, fixed, point, rounding);
    Term whole = trace_add(trace, trace_bits(trace, fixed, point, floats.format.precision), up);
    Term unit = power_of_two(trace, trace_sub(trace, num_small(point), shift));
    // What was below 1 becomes 0 or 1.
    Term is_small = trace_is_zero(trace, trace_bits(trace, shift, 1, point));
    int64_t hidden = (int64_t)float_hidden_bit(floats.format);
    Term significand =
        trace_mul(trace, whole, trace_select(trace, is_small, num_small(hidden), unit));
    FloatFinite x = {.significand = bounded(trace, significand, 0, 2 * hidden)};
    x.exponent = trace_select(trace, is_small, trace_select(trace, up, num_small(bias), NUM_ONE),
                              a->finite.exponent);
    FloatResult result = {.sign = a->sign, .is_special = a->is_special};
    result.is_zero = trace_and(trace, is_small, trace_not(trace, up));
    result.finite = floats_carry(floats, x);
    return parts_finish(floats, result, &a, 1);
}

// A float that is too large is not shifted at all, like one below 1, so its whole part is 0.
Term floats_to_integer(Floats floats, const FloatParts *a, uint32_t bits) {
    enum { WORD_BITS = 64 };
    Trace *trace = floats.trace;
    NumPool *numbers = trace->numbers;
    uint32_t kept = smaller(bits, WORD_BITS);
    Term shift = plus(trace, a->finite.exponent, 1 - float_bias(floats.format));
    Term is_tiny = trace_less(trace, shift, NUM_ZERO);
    Term is_large = trace_not(trace, trace_less(trace, shift, num_small(bits)));
    shift = trace_select(trace, one_of(trace, is_tiny, is_large), NUM_ZERO, shift);
    Term power = power_of_two(trace, bounded(trace, shift, 0, bits - 1));
    Term whole = trace_bits(trace, trace_mul(trace, a->finite.significand, power),
                            floats.format.precision, bits);
    Term wraps = trace_and(trace, a->sign, trace_not(trace, trace_is_zero(trace, whole)));
    Term word =
        trace_select(trace, wraps, trace_sub(trace, num_power_of_two(numbers, kept), whole), whole);
    Num least = num_bits(numbers, num_power_of_two(numbers, bits - 1), 0, kept);
    // A special float's exponent is that of a tiny one.
    word = trace_add(trace, word, trace_mul(trace, one_of(trace, is_large, a->is_special), least));
    return node_keep_bounds(trace, word, (Range){NUM_ZERO, num_all_ones(numbers, kept)});
}

typedef struct {
    Term is_less;
    Term is_equal;
} Order;

// Floats of one sign are ordered as their bits are.
static Order order_of(Trace *trace, const FloatParts *a, const FloatParts *b) {
    if (num_is(b->is_zero, 1)) {
        return (Order){trace_and(trace, a->sign, trace_not(trace, a->is_zero)), a->is_zero};
    }
    if (num_is(a->is_zero, 1)) {
        return (Order){trace_not(trace, trace_or(trace, b->sign, b->is_zero)), b->is_zero};
    }
    Term first = negated_if(trace, a->sign, a->magnitude);
    Term difference = trace_sub(trace, first, negated_if(trace, b->sign, b->magnitude));
    Term is_less = trace_less(trace, difference, NUM_ZERO);
    return (Order){is_less, trace_is_zero(trace, difference)};
}

Term floats_compare(Trace *trace, const FloatParts *a, const FloatParts *b, uint32_t outcomes) {
    Order order = order_of(trace, a, b);
    bool has_greater = outcomes & FLOAT_GREATER;
    uint32_t unlike_greater = has_greater ? ~outcomes : outcomes;
    Term differs = one_of(trace, unlike_greater & FLOAT_LESS ? order.is_less : NUM_ZERO,
                          unlike_greater & FLOAT_EQUAL ? order.is_equal : NUM_ZERO);
    Term holds = has_greater ? trace_not(trace, differs) : differs;
    return trace_select(trace, trace_or(trace, a->is_nan, b->is_nan),
                        num_small((outcomes & FLOAT_UNORDERED) != 0), holds);
}
