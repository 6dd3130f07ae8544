#include "trace/word.h"

#include "trace/node.h"

Term word_wrap(Trace *trace, Term a, uint32_t bits) {
    return trace_bits(trace, a, 0, bits);
}

// Whether the word wraps a number that fits its signed range.
static bool wraps_signed(const Trace *trace, Term word, uint32_t bits) {
    if (!trace_is(trace, word, OP_BITS)) {
        return false;
    }
    Node node = trace_node(trace, word);
    return num_is(node.b, 0) && term_count(node.c) == bits && trace_width(trace, node.a) < bits;
}

// Whether the word is negative on every path, and much cheaper when it is read so.
static bool is_surely_negative(Trace *trace, Term word, uint32_t bits) {
    Num low = trace_range(trace, word).low;
    return num_width(low) == bits && term_is_node(word) &&
           (bits > trace_capacity(trace) ||
            num_width(num_signed(trace->numbers, low, bits)) < bits / 2);
}

Term word_congruent(Trace *trace, Term word, uint32_t bits) {
    Choice choice;
    if (term_is_constant(word)) {
        return num_signed(trace->numbers, word, bits);
    }
    if (bits > 1 && node_is_choice(trace, word, &choice)) {
        return trace_select(trace, choice.bit, num_signed(trace->numbers, choice.if_set, bits),
                            num_signed(trace->numbers, choice.if_clear, bits));
    }
    if (is_surely_negative(trace, word, bits)) {
        return trace_sub(trace, word, num_power_of_two(trace->numbers, bits));
    }
    return wraps_signed(trace, word, bits) ? trace_node(trace, word).a : word;
}

Term word_signed(Trace *trace, Term word, uint32_t bits) {
    Term congruent = word_congruent(trace, word, bits);
    if (trace_width(trace, congruent) < bits) {
        return congruent;
    }
    Term sign = trace_shift_left(trace, trace_bits(trace, word, bits - 1, 1), bits - 1);
    return trace_sub(trace, trace_bits(trace, word, 0, bits - 1), sign);
}

// Whether reading the word as signed gains little: it is no different, or a large constant.
static bool is_large_word(const Trace *trace, Term word, Term congruent, uint32_t bits) {
    return num_equal(word, congruent) ||
           (term_is_constant(word) && trace_width(trace, congruent) > bits / 2);
}

// Prefers the words as they are where that needs no wrapping.
static Term modular(Trace *trace, Term (*exact)(Trace *, Term, Term), Term a, Term b,
                    uint32_t bits) {
    Term x = word_congruent(trace, a, bits);
    Term y = word_congruent(trace, b, bits);
    if (!num_equal(x, a) || !num_equal(y, b)) {
        Term plain = exact(trace, a, b);
        if (trace_fits(trace, plain, bits) ||
            (is_large_word(trace, a, x, bits) && is_large_word(trace, b, y, bits))) {
            return word_wrap(trace, plain, bits);
        }
    }
    return word_wrap(trace, exact(trace, x, y), bits);
}

Term word_add(Trace *trace, Term a, Term b, uint32_t bits) {
    return bits == 1 ? trace_xor(trace, a, b) : modular(trace, trace_add, a, b, bits);
}

Term word_sub(Trace *trace, Term a, Term b, uint32_t bits) {
    return bits == 1 ? trace_xor(trace, a, b) : modular(trace, trace_sub, a, b, bits);
}

Term word_mul(Trace *trace, Term a, Term b, uint32_t bits) {
    return modular(trace, trace_mul, a, b, bits);
}

Term word_and(Trace *trace, Term a, Term b, uint32_t bits) {
    (void)bits;
    return trace_and(trace, a, b);
}

Term word_or(Trace *trace, Term a, Term b, uint32_t bits) {
    (void)bits;
    return trace_or(trace, a, b);
}

Term word_xor(Trace *trace, Term a, Term b, uint32_t bits) {
    (void)bits;
    return trace_xor(trace, a, b);
}

Term word_equal(Trace *trace, Term a, Term b, uint32_t bits) {
    if (term_is_constant(a) && term_is_constant(b)) {
        return num_small(num_equal(a, b));
    }
    Term x = word_congruent(trace, a, bits);
    Term y = word_congruent(trace, b, bits);
    bool both_signed = trace_width(trace, x) < bits && trace_width(trace, y) < bits;
    return both_signed ? trace_equal(trace, x, y) : trace_equal(trace, a, b);
}

Term word_signed_less(Trace *trace, Term a, Term b, uint32_t bits) {
    Term x = word_signed(trace, a, bits);
    return trace_less(trace, x, word_signed(trace, b, bits));
}

Term word_udiv(Trace *trace, Term a, Term b, uint32_t bits) {
    (void)bits;
    return trace_quotient(trace, a, b);
}

Term word_urem(Trace *trace, Term a, Term b, uint32_t bits) {
    (void)bits;
    return trace_remainder(trace, a, b);
}

typedef struct {
    Term negative;
    Term magnitude;
} Signed;

static Signed sign_and_magnitude(Trace *trace, Term word, uint32_t bits) {
    Term value = word_signed(trace, word, bits);
    uint32_t width = trace_width(trace, value);
    Term negative = trace_less(trace, value, NUM_ZERO);
    if (term_is_constant(negative)) {
        return (Signed){negative, num_is(negative, 0) ? value : trace_sub(trace, NUM_ZERO, value)};
    }
    // Built from the low bits, both arms are visibly natural numbers.
    Term low = word_wrap(trace, value, width);
    Term opposite = trace_sub(trace, num_power_of_two(trace->numbers, width), low);
    return (Signed){negative, trace_select(trace, negative, opposite, low)};
}

static Term with_sign(Trace *trace, Term negative, Term magnitude, uint32_t bits) {
    Term sign = trace_select(trace, negative, num_small(-1), NUM_ONE);
    return word_wrap(trace, trace_mul(trace, sign, magnitude), bits);
}

Term word_sdiv(Trace *trace, Term a, Term b, uint32_t bits) {
    Signed x = sign_and_magnitude(trace, a, bits);
    Signed y = sign_and_magnitude(trace, b, bits);
    Term quotient = trace_quotient(trace, x.magnitude, y.magnitude);
    return with_sign(trace, trace_xor(trace, x.negative, y.negative), quotient, bits);
}

Term word_srem(Trace *trace, Term a, Term b, uint32_t bits) {
    Signed x = sign_and_magnitude(trace, a, bits);
    Signed y = sign_and_magnitude(trace, b, bits);
    return with_sign(trace, x.negative, trace_remainder(trace, x.magnitude, y.magnitude), bits);
}

// The product over the amount's bits of 2^(2^i) where the bit equals `wanted`.
static Term power_from_bits(Trace *trace, Term amount, uint32_t amount_bits, bool wanted) {
    Term power = NUM_ONE;
    for (uint32_t i = 0; i < amount_bits; i++) {
        Term bit = trace_bits(trace, amount, i, 1);
        Num factor = num_power_of_two(trace->numbers, 1U << i);
        power =
            trace_mul(trace, power,
                      trace_select(trace, wanted ? bit : trace_not(trace, bit), factor, NUM_ONE));
    }
    return power;
}

static uint32_t amount_width(const Trace *trace, Term amount, uint32_t bits) {
    return smaller(num_width(num_small(bits - 1)), trace_width(trace, amount));
}

// Asks about the amount's high and low bits apart, so that one split of it serves the whole shift.
static Term unless_too_far(Trace *trace, Term shifted, Term amount, uint32_t bits) {
    Halves parts = trace_halves(trace, amount, amount_width(trace, amount, bits));
    Term small = trace_is_zero(trace, parts.high);
    Term in_range = trace_and(trace, small, trace_less(trace, parts.low, num_small(bits)));
    return trace_select(trace, in_range, shifted, NUM_ZERO);
}

static bool is_too_far(Term amount, uint32_t bits) {
    return term_is_constant(amount) && num_compare(amount, num_small(bits)) >= 0;
}

Term word_shl(Trace *trace, Term a, Term b, uint32_t bits) {
    if (is_too_far(b, bits)) {
        return NUM_ZERO;
    }
    Term power = term_is_constant(b)
                     ? num_power_of_two(trace->numbers, term_count(b))
                     : power_from_bits(trace, b, amount_width(trace, b, bits), true);
    power = term_is_constant(b) ? power : unless_too_far(trace, power, b, bits);
    return word_wrap(trace, trace_mul(trace, word_congruent(trace, a, bits), power), bits);
}

// Rounds a / 2^amount down by shifting left by what is missing to a constant distance.
static Term shift_right(Trace *trace, Term a, Term amount, uint32_t bits) {
    if (term_is_constant(amount)) {
        return is_too_far(amount, bits) ? NUM_ZERO
                                        : trace_halves(trace, a, term_count(amount)).high;
    }
    uint32_t amount_bits = amount_width(trace, amount, bits);
    Term power = power_from_bits(trace, amount, amount_bits, false);
    Term scaled = trace_mul(trace, a, unless_too_far(trace, power, amount, bits));
    return trace_halves(trace, scaled, (1U << amount_bits) - 1).high;
}

Term word_lshr(Trace *trace, Term a, Term b, uint32_t bits) {
    if (term_is_constant(b) && !is_too_far(b, bits)) {
        return trace_bits(trace, a, term_count(b), bits - term_count(b));
    }
    return shift_right(trace, a, b, bits);
}

Term word_ashr(Trace *trace, Term a, Term b, uint32_t bits) {
    if (term_is_constant(b) && !is_too_far(b, bits) && !wraps_signed(trace, a, bits) &&
        !is_surely_negative(trace, a, bits)) {
        Term kept = word_lshr(trace, a, b, bits);
        return word_wrap(trace, word_signed(trace, kept, bits - term_count(b)), bits);
    }
    return word_wrap(trace, shift_right(trace, word_signed(trace, a, bits), b, bits), bits);
}

// A signed result is moved up into the unsigned range, so one split gives value and flag alike.
Checked word_checked(Trace *trace, Term exact, uint32_t bits, bool is_signed) {
    Num bias = is_signed ? num_power_of_two(trace->numbers, bits - 1) : NUM_ZERO;
    Halves parts = trace_halves(trace, trace_add(trace, exact, bias), bits);
    Term word = word_wrap(trace, trace_sub(trace, parts.low, bias), bits);
    return (Checked){word, trace_not(trace, trace_is_zero(trace, parts.high))};
}
