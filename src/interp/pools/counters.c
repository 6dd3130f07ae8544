// A counter starts small and moves in small steps, so the budget bounds it, whatever its type. It
// passes as its signed value plus COUNTER_BIAS, and needs no wrapping.
#include "interp/pools/state.h"
#include "trace/word.h"

enum { WIDEST_SEED = 16, WIDEST_STEP = 5, MOST_NODES = 96 };

// Makes a term that is congruent to a word, without the wraps on the way to it.
static Term unwrap(Trace *trace, Term term, uint32_t bits, int *budget) {
    if (term_is_constant(term) || --*budget < 0) {
        return term_is_constant(term) ? num_signed(trace->numbers, term, bits) : term;
    }
    Node node = trace_node(trace, term);
    if (trace_width(trace, term) < bits - 1) {
        return term;
    }
    if (node.op == OP_BITS && num_is(node.b, 0) && term_count(node.c) >= bits) {
        return unwrap(trace, node.a, bits, budget);
    }
    if (node.op != OP_SELECT && node.op != OP_ADD && node.op != OP_SUB) {
        return term;
    }
    Term first = unwrap(trace, node.op == OP_SELECT ? node.c : node.a, bits, budget);
    Term second = unwrap(trace, node.b, bits, budget);
    if (node.op == OP_SELECT) {
        return trace_merge(trace, node.a, second, first);
    }
    return node.op == OP_ADD ? trace_add(trace, first, second) : trace_sub(trace, first, second);
}

static Term signed_value(Trace *trace, Term word, uint32_t bits) {
    int budget = MOST_NODES;
    return unwrap(trace, word, bits, &budget);
}

// Of the largest magnitude.
static uint32_t range_width(NumPool *numbers, Range range) {
    return num_width(num_max(num_negate(numbers, range.low), range.high));
}

static Range range_plus(NumPool *numbers, Range a, Range b) {
    return (Range){num_add(numbers, a.low, b.low), num_add(numbers, a.high, b.high)};
}

// Whether the term plus something in `added` is small, or a small step from a counter.
static bool follow(Trace *trace, Term term, Range added, Counting *counting, int *budget) {
    NumPool *numbers = trace->numbers;
    uint32_t width = range_width(numbers, range_plus(numbers, trace_range(trace, term), added));
    if (width <= WIDEST_SEED) {
        counting->seed_bits = (uint8_t)(width > counting->seed_bits ? width : counting->seed_bits);
        return true;
    }
    if (term_is_constant(term) || --*budget < 0) {
        return false;
    }
    Node node = trace_node(trace, term);
    GuessKind kind = node.op == OP_PICK ? guess_kind(trace, term) : GUESS_PLAIN;
    if (kind == GUESS_COUNTER || kind == GUESS_SIGNED_COUNTER) {
        Num zero = num_small(kind == GUESS_SIGNED_COUNTER ? (int64_t)1 << COUNTER_BITS : 0);
        width = range_width(numbers, range_plus(numbers, added, (Range){zero, zero}));
        counting->step_bits = (uint8_t)(width > counting->step_bits ? width : counting->step_bits);
        counting->has_counter = true;
        return width <= WIDEST_STEP;
    }
    if (node.op == OP_SELECT) {
        return follow(trace, node.b, added, counting, budget) &&
               follow(trace, node.c, added, counting, budget);
    }
    Range other = trace_range(trace, node.b);
    if (node.op == OP_SUB) {
        other = (Range){num_negate(numbers, other.high), num_negate(numbers, other.low)};
    } else if (node.op != OP_ADD) {
        return false;
    } else if (term_is_node(node.b) && trace_width(trace, node.a) < trace_width(trace, node.b)) {
        other = trace_range(trace, node.a);
        node.a = node.b;
    }
    return follow(trace, node.a, range_plus(numbers, added, other), counting, budget);
}

bool counter_follow(Trace *trace, Term word, uint32_t bits, Counting *counting) {
    int budget = MOST_NODES;
    if (bits < COUNTER_BITS + 4 || bits > IR_POINTER_BITS) {
        return false;
    }
    Term value = signed_value(trace, word, bits);
    counting->may_be_negative |= !trace_is_natural(trace, value);
    return follow(trace, value, (Range){NUM_ZERO, NUM_ZERO}, counting, &budget);
}

Term counter_encode(Trace *trace, Term word, uint32_t bits) {
    return trace_add(trace, signed_value(trace, word, bits), num_small(COUNTER_BIAS));
}

Term counter_decode(Trace *trace, Term code, uint32_t bits) {
    return word_wrap(trace, trace_sub(trace, code, num_small(COUNTER_BIAS)), bits);
}

Term counter_guess(SegmentRun *run, Counting counting, Term real, uint32_t set) {
    Trace *trace = &run->body->trace;
    Num lowest = num_small(COUNTER_BIAS - ((int64_t)counting.may_be_negative << COUNTER_BITS));
    Term guess =
        run_guess(run, trace_sub(trace, real, lowest), COUNTER_BITS + counting.may_be_negative,
                  counting.may_be_negative ? GUESS_SIGNED_COUNTER : GUESS_COUNTER, set);
    return trace_add(trace, guess, lowest);
}
