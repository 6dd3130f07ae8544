// Between a float's bits and its parts. Nothing here is guessed.
#include "trace/passes/float_parts.h"

FloatParts parts_unpack(Floats floats, Term bits) {
    Trace *trace = floats.trace;
    uint32_t fraction_bits = float_fraction_bits(floats.format);
    uint32_t sign_place = float_width(floats.format) - 1;
    int64_t last = floats_last_exponent(floats);
    Term field = trace_bits(trace, bits, fraction_bits, floats.format.exponent_bits);
    Term fraction = trace_bits(trace, bits, 0, fraction_bits);
    Term is_subnormal = trace_is_zero(trace, field);
    Term is_special = trace_equal(trace, field, num_small(last + 1));
    Term has_no_fraction = trace_is_zero(trace, fraction);
    Term exponent = trace_sub(trace, trace_add(trace, field, is_subnormal),
                              trace_mul(trace, is_special, num_small(last)));
    return (FloatParts){
        .sign = trace_bits(trace, bits, sign_place, 1),
        .finite = {bounded(trace, exponent, 1, last),
                   trace_concat(trace, fraction, fraction_bits, trace_not(trace, is_subnormal))},
        .is_zero = trace_and(trace, is_subnormal, has_no_fraction),
        .is_special = is_special,
        .is_nan = trace_and(trace, is_special, trace_not(trace, has_no_fraction)),
        .payload = trace_mul(trace, is_special, trace_bits(trace, bits, 0, fraction_bits - 1)),
        .magnitude = trace_bits(trace, bits, 0, sign_place)};
}

Term parts_pack(Floats floats, const FloatParts *a) {
    return trace_concat(floats.trace, a->magnitude, float_width(floats.format) - 1, a->sign);
}

FloatParts parts_select(Trace *trace, Term bit, const FloatParts *if_set,
                        const FloatParts *if_clear) {
    FloatParts chosen;
    chosen.sign = trace_select(trace, bit, if_set->sign, if_clear->sign);
    chosen.finite.exponent =
        trace_select(trace, bit, if_set->finite.exponent, if_clear->finite.exponent);
    chosen.finite.significand =
        trace_select(trace, bit, if_set->finite.significand, if_clear->finite.significand);
    chosen.is_zero = trace_select(trace, bit, if_set->is_zero, if_clear->is_zero);
    chosen.is_special = trace_select(trace, bit, if_set->is_special, if_clear->is_special);
    chosen.is_nan = trace_select(trace, bit, if_set->is_nan, if_clear->is_nan);
    chosen.payload = trace_select(trace, bit, if_set->payload, if_clear->payload);
    chosen.magnitude = trace_select(trace, bit, if_set->magnitude, if_clear->magnitude);
    return chosen;
}

// The hidden bit adds one to the exponent's field.
static Term magnitude_of(Floats floats, const FloatParts *a) {
    Trace *trace = floats.trace;
    NumPool *numbers = trace->numbers;
    uint32_t fraction_bits = float_fraction_bits(floats.format);
    Term finite =
        trace_add(trace, a->finite.significand,
                  trace_shift_left(trace, plus(trace, a->finite.exponent, -1), fraction_bits));
    Term fraction = trace_concat(trace, a->payload, fraction_bits - 1, a->is_nan);
    Term special = trace_add(trace, fraction, num_from_u64(numbers, float_infinity(floats.format)));
    return trace_select(trace, a->is_special, special, finite);
}

FloatParts parts_finish(Floats floats, FloatResult result, const FloatParts *const *operands,
                        size_t count) {
    Trace *trace = floats.trace;
    FloatParts parts = {.sign = trace_or(trace, result.sign, result.is_invalid),
                        .finite.significand = result.finite.significand,
                        .is_special = result.is_special};
    for (size_t i = count; i-- > 0;) {
        const FloatParts *operand = operands[i];
        parts.sign = trace_select(trace, operand->is_nan, operand->sign, parts.sign);
        parts.payload = num_is(parts.payload, 0)
                            ? operand->payload
                            : trace_select(trace, operand->is_nan, operand->payload, parts.payload);
        parts.is_nan = trace_or(trace, operand->is_nan, parts.is_nan);
    }
    parts.is_nan = one_of(trace, parts.is_nan, result.is_invalid);
    parts.is_zero = trace_and(trace, result.is_zero, trace_not(trace, result.is_special));
    parts.finite.exponent =
        bounded(trace, trace_select(trace, result.is_special, NUM_ONE, result.finite.exponent), 1,
                floats_last_exponent(floats));
    parts.magnitude = magnitude_of(floats, &parts);
    return parts;
}
