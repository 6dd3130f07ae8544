// Taking numbers apart into bits and putting them together.
#include "trace/node.h"

// A sum of two natural numbers has the bits of one of them where the other cannot reach.
static bool narrow_to_addend(const Trace *trace, Node sum, uint32_t offset, uint32_t top,
                             Term *addend) {
    if (!trace_is_natural(trace, sum.a) || !trace_is_natural(trace, sum.b)) {
        return false;
    }
    for (int turn = 0; turn < 2; turn++) {
        Term low = turn ? sum.b : sum.a;
        Term high = turn ? sum.a : sum.b;
        uint32_t zeros = trace_zeros(trace, high);
        if (zeros >= top || trace_fits(trace, low, smaller(zeros, offset))) {
            *addend = zeros >= top ? low : high;
            return true;
        }
    }
    return false;
}

static bool is_shift(const Trace *trace, Term a) {
    return trace_is(trace, a, OP_MUL) && term_is_constant(trace_node(trace, a).b) &&
           num_is_power_of_two(trace_node(trace, a).b);
}

static Term bits_of_shift(Trace *trace, Node shift, uint32_t offset, uint32_t count) {
    uint32_t distance = num_trailing_zeros(shift.b);
    if (offset >= distance) {
        return trace_bits(trace, shift.a, offset - distance, count);
    }
    uint32_t gap = distance - offset;
    return trace_shift_left(trace, trace_bits(trace, shift.a, 0, count - gap), gap);
}

static Term add_bits_node(Trace *trace, Term a, uint32_t offset, uint32_t count, Range range) {
    uint32_t zeros = trace_zeros(trace, a);
    return node_add(trace, (Node){.op = OP_BITS,
                                  .zeros = zeros > offset ? zeros - offset : 0,
                                  .a = a,
                                  .b = num_small(offset),
                                  .c = num_small(count),
                                  .range = range});
}

static Term bits_of_node(Trace *trace, Term a, uint32_t offset, uint32_t count) {
    NumPool *numbers = trace->numbers;
    uint32_t top = offset + count;
    Range range = trace_range(trace, a);
    Num window = num_shift_right(numbers, range.low, top);
    if (!num_equal(window, num_shift_right(numbers, range.high, top))) {
        return add_bits_node(trace, a, offset, count,
                             (Range){NUM_ZERO, num_all_ones(numbers, count)});
    }
    if (!num_is(window, 0)) {
        Term rest = trace_sub(trace, a, num_shift_left(numbers, window, top));
        return trace_bits(trace, rest, offset, count);
    }
    range = (Range){num_shift_right(numbers, range.low, offset),
                    num_shift_right(numbers, range.high, offset)};
    return add_bits_node(trace, a, offset, num_width(range.high), range);
}

Term trace_bits(Trace *trace, Term a, uint32_t offset, uint32_t count) {
    if (term_is_constant(a)) {
        return num_bits(trace->numbers, a, offset, count);
    }
    if (offset == 0 && trace_fits(trace, a, count)) {
        return a;
    }
    uint32_t top = offset + count;
    if (count == 0 || trace_zeros(trace, a) >= top || trace_fits(trace, a, offset)) {
        return NUM_ZERO;
    }
    Node node = trace_node(trace, a);
    Choice choice;
    Term part;
    Term negative;
    if (node_is_choice(trace, a, &choice)) {
        return trace_select(trace, choice.bit, trace_bits(trace, choice.if_set, offset, count),
                            trace_bits(trace, choice.if_clear, offset, count));
    }
    if (node.op == OP_BITS) {
        return trace_bits(trace, node.a, term_count(node.b) + offset,
                          smaller(count, term_count(node.c) - offset));
    }
    if (is_shift(trace, a)) {
        return bits_of_shift(trace, node, offset, count);
    }
    if (node.op == OP_ADD && narrow_to_addend(trace, node, offset, top, &part)) {
        return trace_bits(trace, part, offset, count);
    }
    if (top <= trace_width(trace, a) + 1 && node_shows_sign(trace, a, &part, &negative)) {
        return trace_bits(trace, trace_concat(trace, part, trace_width(trace, a), negative), offset,
                          count);
    }
    return bits_of_node(trace, a, offset, count);
}

Term trace_concat(Trace *trace, Term low, uint32_t bits, Term high) {
    if (trace_is(trace, low, OP_BITS) && trace_is(trace, high, OP_BITS)) {
        Node first = trace_node(trace, low);
        Node second = trace_node(trace, high);
        if (num_equal(first.a, second.a) && term_count(first.c) == bits &&
            term_count(first.b) + bits == term_count(second.b)) {
            return trace_bits(trace, first.a, term_count(first.b), bits + term_count(second.c));
        }
    }
    return trace_add(trace, low, trace_shift_left(trace, high, bits));
}

Halves trace_halves(Trace *trace, Term a, uint32_t bits) {
    Num window =
        num_min(num_shift_right(trace->numbers, trace_range(trace, a).low, bits), NUM_ZERO);
    Term natural = trace_sub(trace, a, num_shift_left(trace->numbers, window, bits));
    Term high = trace_bits(trace, natural, bits, trace_width(trace, natural));
    return (Halves){trace_bits(trace, natural, 0, bits), trace_add(trace, high, window)};
}

bool node_shows_sign(const Trace *trace, Term a, Term *low, Term *negative) {
    Choice choice;
    if (!trace_is(trace, a, OP_SUB) || !node_is_choice(trace, trace_node(trace, a).b, &choice)) {
        return false;
    }
    uint32_t width = trace_width(trace, a);
    *low = trace_node(trace, a).a;
    *negative = choice.bit;
    return num_is(choice.if_clear, 0) && num_is_power_of_two(choice.if_set) &&
           num_trailing_zeros(choice.if_set) == width && trace_fits(trace, *low, width);
}
