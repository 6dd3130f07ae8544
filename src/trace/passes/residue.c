#include "trace/passes/residue.h"

#include "trace/node.h"
#include "trace/wide.h"

// A column may outgrow a limb by this much, and a factor this small only scales.
enum { SLACK = 20 };

Residue residue_new(const Ring *ring, uint32_t count) {
    Term *columns = diag_ok(ring->trace->diag) ? ARENA_NEW(ring->arena, Term, count + 1) : NULL;
    if (!columns) {
        diag_out_of_memory(ring->trace->diag);
    }
    return (Residue){columns, columns ? count : 0, false};
}

static uint32_t limbs_for(const Ring *ring, uint32_t bits) {
    return larger(1, (bits + ring->limb_bits - 1) / ring->limb_bits);
}

// Signed digits make a modulus such as 2^255 - 19 sparse.
Residue residue_digits(const Ring *ring, Num value) {
    NumPool *numbers = ring->trace->numbers;
    Residue digits = residue_new(ring, limbs_for(ring, num_width(value)));
    for (uint32_t i = 0; i < digits.count; i++) {
        Num digit = i + 1 < digits.count ? num_signed(numbers, value, ring->limb_bits) : value;
        value = num_shift_right(numbers, num_sub(numbers, value, digit), ring->limb_bits);
        digits.columns[i] = digit;
    }
    return digits;
}

static Num least_magnitude(const Ring *ring, Num value) {
    NumPool *numbers = ring->trace->numbers;
    Num residue = num_mod(numbers, value, ring->modulus);
    Num opposite = num_sub(numbers, ring->modulus, residue);
    return num_compare(residue, opposite) <= 0 ? residue : num_negate(numbers, opposite);
}

// Multiplies by a constant and leaves no more columns than limbs: each column is spread by the
// digits of its weight modulo the modulus. That makes the quotient, which has to be range-checked,
// a limb or two long instead of as long as the modulus.
static Residue fold(const Ring *ring, Residue a, Num factor) {
    Trace *trace = ring->trace;
    bool keeps_low = num_is(factor, 1);
    if (term_is_node(ring->modulus) || (keeps_low && a.count <= ring->limbs)) {
        return a;
    }
    Residue folded = residue_new(ring, ring->limbs);
    for (uint32_t i = 0; i < a.count && folded.count; i++) {
        if (keeps_low && i < folded.count) {
            folded.columns[i] = a.columns[i];
            continue;
        }
        Num weight = num_shift_left(trace->numbers, factor, i * ring->limb_bits);
        Residue digits = residue_digits(ring, least_magnitude(ring, weight));
        for (uint32_t k = 0; k < digits.count; k++) {
            folded.columns[k] = trace_add(trace, folded.columns[k],
                                          trace_mul(trace, a.columns[i], digits.columns[k]));
        }
    }
    return folded;
}

uint32_t residue_width(const Ring *ring, Residue a) {
    uint32_t width = 0;
    for (uint32_t i = 0; i < a.count; i++) {
        width = larger(width, trace_width(ring->trace, a.columns[i]));
    }
    return width;
}

bool residue_is_wide(const Ring *ring, Residue a) {
    return residue_width(ring, a) > ring->limb_bits + SLACK;
}

static bool is_reducible(const Ring *ring, Residue a) {
    return residue_width(ring, a) + RESIDUE_MARGIN <= trace_capacity(ring->trace);
}

// With an unknown modulus every result is reduced at once, so nothing grows.
static Residue narrowed(const Ring *ring, Residue a) {
    return term_is_node(ring->modulus) || residue_width(ring, a) <= ring->limb_bits
               ? a
               : residue_reduce(ring, a, 0);
}

Residue residue_of_term(const Ring *ring, Term a) {
    Trace *trace = ring->trace;
    if (term_is_constant(a)) {
        return residue_digits(ring, term_is_node(ring->modulus) ? a : least_magnitude(ring, a));
    }
    Num low = num_min(trace_range(trace, a).low, NUM_ZERO);
    Term natural = trace_sub(trace, a, low);
    Residue limbs = residue_new(ring, limbs_for(ring, trace_width(trace, natural)));
    for (uint32_t i = 0; i < limbs.count; i++) {
        limbs.columns[i] = wide_bits(trace, natural, i * ring->limb_bits, ring->limb_bits);
    }
    return residue_add(ring, fold(ring, limbs, NUM_ONE), residue_of_term(ring, low), false);
}

static Residue add_columns(const Ring *ring, Residue a, Residue b, bool subtracts) {
    Residue sum = residue_new(ring, larger(a.count, b.count));
    for (uint32_t i = 0; i < sum.count; i++) {
        sum.columns[i] = (subtracts ? trace_sub : trace_add)(ring->trace, residue_column(a, i),
                                                             residue_column(b, i));
    }
    return sum;
}

Residue residue_add(const Ring *ring, Residue a, Residue b, bool subtracts) {
    Residue sum = add_columns(ring, a, b, subtracts);
    if (is_reducible(ring, sum)) {
        return sum;
    }
    a = narrowed(ring, a);
    return add_columns(ring, a, narrowed(ring, b), subtracts);
}

Residue residue_convolve(const Ring *ring, Residue a, Residue b) {
    Trace *trace = ring->trace;
    Residue product = residue_new(ring, a.count && b.count ? a.count + b.count - 1 : 0);
    for (uint32_t i = 0; i < a.count && product.count; i++) {
        for (uint32_t k = 0; k < b.count; k++) {
            product.columns[i + k] = trace_add(trace, product.columns[i + k],
                                               trace_mul(trace, a.columns[i], b.columns[k]));
        }
    }
    return product;
}

static bool is_small(const Ring *ring, Residue a) {
    return a.count == 1 && residue_width(ring, a) <= SLACK;
}

static Residue as_factor(const Ring *ring, Residue a, Residue other) {
    return residue_is_wide(ring, a) && !is_small(ring, other) ? narrowed(ring, a) : a;
}

Residue residue_mul(const Ring *ring, Residue a, Residue b) {
    a = as_factor(ring, a, b);
    b = as_factor(ring, b, a);
    Residue product = fold(ring, residue_convolve(ring, a, b), NUM_ONE);
    if (is_reducible(ring, product)) {
        return product;
    }
    a = narrowed(ring, a);
    return fold(ring, residue_convolve(ring, a, narrowed(ring, b)), NUM_ONE);
}

Residue residue_scale(const Ring *ring, Residue a, Num factor) {
    Residue digits = residue_of_term(ring, factor);
    if (term_is_node(ring->modulus) || is_small(ring, digits)) {
        return residue_mul(ring, a, digits);
    }
    Residue product = fold(ring, as_factor(ring, a, digits), factor);
    return is_reducible(ring, product) ? product : fold(ring, narrowed(ring, a), factor);
}

Residue residue_select(const Ring *ring, Term bit, Residue if_set, Residue if_clear) {
    Residue chosen = residue_new(ring, larger(if_set.count, if_clear.count));
    for (uint32_t i = 0; i < chosen.count; i++) {
        chosen.columns[i] =
            trace_select(ring->trace, bit, residue_column(if_set, i), residue_column(if_clear, i));
    }
    chosen.is_guessed = if_set.is_guessed && if_clear.is_guessed;
    return chosen;
}
