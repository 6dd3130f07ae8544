// Floats as they pass from one operation to the next. Every member is built, and those that nothing
// reads are dead nodes, so a result is packed only if something looks at its bits.
#ifndef ASSIGNER_TRACE_PASSES_FLOAT_PARTS_H
#define ASSIGNER_TRACE_PASSES_FLOAT_PARTS_H

#include "trace/float.h"
#include "trace/node.h"

// The magnitude significand * 2^(exponent - bias - fraction bits). The exponent is that of a finite
// float, and 1 unless the significand has its hidden bit.
typedef struct {
    Term exponent;
    Term significand;
} FloatFinite;

typedef struct {
    Term sign;
    FloatFinite finite; // of an infinity or a NaN, any whose exponent is 1
    Term is_zero;
    Term is_special; // an infinity or a NaN
    Term is_nan;
    Term payload;   // a NaN's bits below the quiet one; otherwise 0
    Term magnitude; // all bits but the sign
} FloatParts;

typedef struct {
    Trace *trace;
    FloatFormat format;
} Floats;

// The term, with bounds that its own range does not show.
static inline Term bounded(Trace *trace, Term term, int64_t low, int64_t high) {
    return node_keep_bounds(trace, term, (Range){num_small(low), num_small(high)});
}

static inline Term plus(Trace *trace, Term term, int64_t constant) {
    return trace_add(trace, term, num_small(constant));
}

// The OR of bits that are never both set, which is free.
static inline Term one_of(Trace *trace, Term a, Term b) {
    return bounded(trace, trace_add(trace, a, b), 0, 1);
}

static inline Term negated_if(Trace *trace, Term bit, Term term) {
    return trace_mul(trace, term, trace_select(trace, bit, num_small(-1), NUM_ONE));
}

static inline Term parts_is_infinite(Trace *trace, const FloatParts *a) {
    return bounded(trace, trace_sub(trace, a->is_special, a->is_nan), 0, 1);
}

// The greatest exponent of a finite float.
static inline int64_t floats_last_exponent(Floats floats) {
    return 2 * (int64_t)float_bias(floats.format);
}

// float_parts.c

FloatParts parts_unpack(Floats floats, Term bits);
Term parts_pack(Floats floats, const FloatParts *a);
FloatParts parts_select(Trace *trace, Term bit, const FloatParts *if_set,
                        const FloatParts *if_clear);

// What an operation finds, on the supposition that no operand is a NaN.
typedef struct {
    Term sign;
    FloatFinite finite; // where `is_special`, the exponent may be anything
    Term is_zero;       // whether the significand is
    Term is_special;    // implied by a NaN among the operands, and by `is_invalid`
    Term is_invalid;    // 0 if there is such a NaN
} FloatResult;

// The first NaN among the operands takes the result's place.
FloatParts parts_finish(Floats floats, FloatResult result, const FloatParts *const *operands,
                        size_t count);

// float_round.c

// The number value / divisor * 2^(exponent - bias - fraction bits), for any integers with a
// positive divisor.
typedef struct {
    Term value;
    Term divisor; // zero stands for 1
    Term exponent;
    uint32_t least_width; // a value that is not 0 has so many bits, or else the result is subnormal
    bool is_at_most_doubled; // it is no more than twice the largest finite float
} FloatExact;

typedef struct {
    FloatFinite finite; // where it overflows, the exponent is too large
    Term is_negative;
    Term is_exactly_zero;
    Term overflows;
} FloatRounded;

FloatRounded floats_round(Floats floats, FloatExact exact);

// The root of a magnitude that is not zero.
FloatFinite floats_root(Floats floats, FloatFinite radicand);

// Takes a significand from 0 to 2^precision, inclusive.
FloatFinite floats_carry(Floats floats, FloatFinite x);

// 2^amount, for an amount whose bounds are small.
Term power_of_two(Trace *trace, Term amount);

// float_arithmetic.c

FloatParts floats_add(Floats floats, const FloatParts *a, const FloatParts *b, bool subtracts);
FloatParts floats_multiply(Floats floats, const FloatParts *a, const FloatParts *b);
FloatParts floats_divide(Floats floats, const FloatParts *a, const FloatParts *b);
FloatParts floats_multiply_add(Floats floats, const FloatParts *a, const FloatParts *b,
                               const FloatParts *c);
FloatParts floats_square_root(Floats floats, const FloatParts *a);

// float_convert.c

FloatParts floats_scale(Floats floats, const FloatParts *a, Term exponent);
FloatParts floats_from_integer(Floats floats, Term natural, Term exponent);
FloatParts floats_convert(Floats floats, FloatFormat source, const FloatParts *a);
FloatParts floats_whole(Floats floats, const FloatParts *a, FloatRounding rounding);
Term floats_to_integer(Floats floats, const FloatParts *a, uint32_t bits);
Term floats_compare(Trace *trace, const FloatParts *a, const FloatParts *b, uint32_t outcomes);

#endif
