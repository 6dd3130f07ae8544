// Reduction is guessed, then checked.
//
// One class: q and r are range-checked limbs, and a = q * m + r is required of exact integers: low
// columns are shown to be a multiple of their base and carried on, until what is left lies between
// minus and plus the prime and is required to be zero. So r is congruent to a. It need not be the
// least, but residue_value requires that, and residue_is_zero allows for it.
#include "trace/advice.h"
#include "trace/node.h"
#include "trace/passes/residue.h"
#include "trace/wide.h"

// The bounds of what the columns from `first` on spell.
static Range bounds_from(const Ring *ring, Residue a, uint32_t first) {
    NumPool *numbers = ring->trace->numbers;
    Range sum = {NUM_ZERO, NUM_ZERO};
    for (uint32_t i = a.count; i-- > first;) {
        Range column = trace_range(ring->trace, a.columns[i]);
        sum.low = num_add(numbers, num_shift_left(numbers, sum.low, ring->limb_bits), column.low);
        sum.high =
            num_add(numbers, num_shift_left(numbers, sum.high, ring->limb_bits), column.high);
    }
    return sum;
}

// Takes the sums and products behind a term into the current region, to share one gate.
static void claim(const Ring *ring, Term term, int depth) {
    enum { MAX_DEPTH = 256 };
    Trace *trace = ring->trace;
    if (term_is_constant(term) || term_index(term) < ring->first_node || depth == MAX_DEPTH) {
        return;
    }
    Node *node = &trace->nodes.items[term_index(term)];
    if ((node->op == OP_ADD || node->op == OP_SUB || node->op == OP_MUL) &&
        node->region < ring->first_region) {
        node->region = trace->region;
        claim(ring, node->a, depth + 1);
        claim(ring, node->b, depth + 1);
    }
}

static Term join_from(const Ring *ring, Residue a, uint32_t first, uint32_t end) {
    Term sum = NUM_ZERO;
    for (uint32_t i = first; i < end; i++) {
        sum = trace_add(ring->trace, sum,
                        trace_shift_left(ring->trace, a.columns[i], (i - first) * ring->limb_bits));
    }
    return sum;
}

// Overwrites the columns.
static void require_exactly_zero(const Ring *ring, Residue a, uint32_t failure) {
    Trace *trace = ring->trace;
    uint32_t outer = trace->region;
    trace_start_region(trace, 2, trace_prover(trace));
    for (uint32_t i = 0; i < a.count; i++) {
        claim(ring, a.columns[i], 0);
    }
    uint32_t first = 0;
    while (first + 1 < a.count &&
           !trace_is_within_prime(trace, bounds_from(ring, a, first), NUM_ZERO)) {
        uint32_t end = first + 1;
        while (end + 1 < a.count &&
               trace_width(trace, a.columns[end]) + (end - first) * ring->limb_bits + 3 <=
                   trace_capacity(trace)) {
            end++;
        }
        Halves halves =
            trace_halves(trace, join_from(ring, a, first, end), (end - first) * ring->limb_bits);
        trace_require(trace, halves.low, NUM_ZERO, failure);
        a.columns[end] = trace_add(trace, a.columns[end], halves.high);
        first = end;
    }
    trace_require(trace, join_from(ring, a, first, a.count), NUM_ZERO, failure);
    trace->region = outer;
}

// A congruent residue whose least value is at least 0 and below the modulus, if that is known.
static Residue made_natural(const Ring *ring, Residue a) {
    NumPool *numbers = ring->trace->numbers;
    if (term_is_node(ring->modulus)) {
        return a;
    }
    Num low = bounds_from(ring, a, 0).low;
    Num shift = num_sub(numbers, num_mod(numbers, low, ring->modulus), low);
    Residue digits = residue_digits(ring, shift);
    Residue sum = residue_new(ring, larger(a.count, digits.count));
    for (uint32_t i = 0; i < sum.count; i++) {
        sum.columns[i] = trace_add(ring->trace, residue_column(a, i), residue_column(digits, i));
    }
    return sum;
}

// An argument of advice, whose digits must be natural: the number, plus `*excess`.
static Term as_argument(const Ring *ring, Residue a, Num *excess) {
    Trace *trace = ring->trace;
    NumPool *numbers = trace->numbers;
    Num low = bounds_from(ring, a, 0).low;
    *excess = num_negate(numbers, num_min(low, NUM_ZERO));
    low = num_max(low, NUM_ZERO);
    Residue digits = residue_new(ring, larger(a.count, ring->limbs));
    for (uint32_t i = 0; i < digits.count; i++) {
        Term column = residue_column(a, i);
        Num digit = num_shift_right(numbers, low, i * ring->limb_bits);
        digit = i + 1 < digits.count ? num_bits(numbers, digit, 0, ring->limb_bits) : digit;
        digits.columns[i] =
            trace_add(trace, column, num_sub(numbers, digit, trace_range(trace, column).low));
    }
    return node_add(trace, (Node){.op = OP_LIMBS,
                                  .a = trace_list(trace, digits.columns, digits.count),
                                  .b = num_small(ring->limb_bits)});
}

static Residue pick_limbs(const Ring *ring, Term advice, uint32_t output, uint32_t bits,
                          uint32_t limb_bits) {
    Residue limbs = residue_new(ring, bits > limb_bits ? (bits - 1) / larger(limb_bits, 1) + 1 : 1);
    for (uint32_t i = 0; i < limbs.count; i++) {
        limbs.columns[i] = trace_pick(ring->trace, advice, output, i * limb_bits,
                                      smaller(limb_bits, bits - i * limb_bits));
    }
    limbs.is_guessed = true;
    return limbs;
}

static Residue modulus_limbs(const Ring *ring) {
    return term_is_node(ring->modulus) ? residue_of_term(ring, ring->modulus)
                                       : residue_digits(ring, ring->modulus);
}

// Returns the remainder, or without one requires it to be zero.
static Residue divide(const Ring *ring, Residue a, uint32_t quotient_bits, bool has_remainder,
                      uint32_t failure) {
    Trace *trace = ring->trace;
    a = made_natural(ring, a);
    Residue divisor = modulus_limbs(ring);
    Term arguments[] = {NUM_ZERO, ring->modulus, NUM_ZERO};
    arguments[0] = as_argument(ring, a, &arguments[2]);
    if (term_is_node(ring->modulus)) {
        Num none;
        arguments[1] = as_argument(ring, divisor, &none);
    } else {
        quotient_bits =
            num_width(num_div(trace->numbers, bounds_from(ring, a, 0).high, ring->modulus));
    }
    Term advice = trace_advice(trace, ADVICE_REDUCE,
                               trace_list(trace, arguments, num_is(arguments[2], 0) ? 2 : 3), 0);
    // A quotient stays in one piece if that makes the columns hardly any wider.
    bool is_whole = quotient_bits + residue_width(ring, divisor) <= residue_width(ring, a) + 2;
    Residue quotient = pick_limbs(ring, advice, 0, quotient_bits,
                                  larger(ring->limb_bits, is_whole ? quotient_bits : 0));
    Residue remainder =
        pick_limbs(ring, advice, 1, has_remainder ? ring->bits : 0, ring->limb_bits);
    Residue multiple = residue_convolve(ring, quotient, divisor);
    Residue zero = residue_new(ring, larger(larger(a.count, multiple.count), remainder.count));
    for (uint32_t i = 0; i < zero.count; i++) {
        Term rest = trace_sub(trace, residue_column(a, i), residue_column(multiple, i));
        zero.columns[i] = trace_sub(trace, rest, residue_column(remainder, i));
    }
    require_exactly_zero(ring, zero, failure);
    return remainder;
}

Residue residue_reduce(const Ring *ring, Residue a, uint32_t quotient_bits) {
    return a.is_guessed ? a : divide(ring, a, quotient_bits, true, FAILURE_INTERNAL);
}

void residue_require_zero(const Ring *ring, Residue a, uint32_t failure) {
    divide(ring, a, 0, false, failure);
}

Term residue_value(const Ring *ring, Residue a) {
    Term value = join_from(ring, a, 0, a.count);
    wide_require_less(ring->trace, value, ring->modulus, FAILURE_INTERNAL);
    return value;
}

static Term spells(const Ring *ring, Residue digits, Num value) {
    Trace *trace = ring->trace;
    uint32_t step = trace_capacity(trace) / ring->limb_bits;
    Term all = NUM_ONE;
    for (uint32_t i = 0; i < digits.count; i += step) {
        Term part = join_from(ring, digits, i, smaller(i + step, digits.count));
        Num wanted = num_bits(trace->numbers, value, i * ring->limb_bits, step * ring->limb_bits);
        all = trace_and(trace, all, trace_equal(trace, part, wanted));
    }
    return all;
}

// A number no longer than the modulus is below twice the modulus, so it has two ways to be zero.
Term residue_is_zero(const Ring *ring, Residue a) {
    Residue digits = residue_reduce(ring, a, 0);
    Term is_zero = spells(ring, digits, NUM_ZERO);
    return trace_or(ring->trace, is_zero, spells(ring, digits, ring->modulus));
}

Residue residue_guess_ratio(const Ring *ring, Residue a, Residue b) {
    Num none;
    Term arguments[] = {NUM_ZERO, NUM_ZERO, ring->modulus};
    arguments[0] = as_argument(ring, made_natural(ring, a), &none);
    arguments[1] = as_argument(ring, made_natural(ring, b), &none);
    Term advice = trace_advice(ring->trace, ADVICE_RATIO, trace_list(ring->trace, arguments, 3), 0);
    return pick_limbs(ring, advice, 0, ring->bits, ring->limb_bits);
}
