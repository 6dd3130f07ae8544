#include "trace/wide.h"

#include "trace/node.h"

// Enough for 4096 bits joined byte by byte.
enum { MAX_DEPTH = 600 };

bool wide_is_joined(const Trace *trace, Term a) {
    Node node = term_is_node(a) ? trace_node(trace, a) : (Node){0};
    if ((node.op != OP_ADD && node.op != OP_MUL) || !trace_is_natural(trace, node.a) ||
        !trace_is_natural(trace, node.b)) {
        return false;
    }
    return node.op == OP_MUL ? term_is_constant(node.b) && num_is_power_of_two(node.b)
                             : trace_fits(trace, node.a, trace_zeros(trace, node.b)) ||
                                   trace_fits(trace, node.b, trace_zeros(trace, node.a));
}

static bool has_narrow_parts(const Trace *trace, Term a, int *budget) {
    if (term_is_constant(a) || trace_fits(trace, a, trace_capacity(trace))) {
        return true;
    }
    Node node = trace_node(trace, a);
    return (*budget)-- > 0 && (node.op == OP_BOUNDED || wide_is_joined(trace, a)) &&
           has_narrow_parts(trace, node.a, budget) && has_narrow_parts(trace, node.b, budget);
}

bool wide_has_narrow_parts(const Trace *trace, Term a) {
    enum { MOST_JOINTS = 128 };
    int budget = MOST_JOINTS;
    return has_narrow_parts(trace, a, &budget);
}

static Term slice(Trace *trace, Term a, uint32_t offset, uint32_t count, int depth) {
    if (term_is_constant(a) || depth == MAX_DEPTH || trace_fits(trace, a, offset) ||
        trace_zeros(trace, a) >= offset + count || (offset == 0 && trace_fits(trace, a, count))) {
        return trace_bits(trace, a, offset, count);
    }
    Node node = trace_node(trace, a);
    if (node.op == OP_BOUNDED && !trace_fits(trace, a, trace_capacity(trace))) {
        return slice(trace, node.a, offset, count, depth + 1);
    }
    if (!wide_is_joined(trace, a)) {
        return trace_bits(trace, a, offset, count);
    }
    if (node.op == OP_ADD) {
        Term first = slice(trace, node.a, offset, count, depth + 1);
        return trace_add(trace, first, slice(trace, node.b, offset, count, depth + 1));
    }
    uint32_t distance = num_trailing_zeros(node.b);
    uint32_t gap = distance > offset ? distance - offset : 0;
    return trace_shift_left(
        trace, slice(trace, node.a, offset + gap - distance, count - gap, depth + 1), gap);
}

Term wide_bits(Trace *trace, Term a, uint32_t offset, uint32_t count) {
    return slice(trace, a, offset, count, 0);
}

// Where a chunk that starts here should end: between two parts of `a`, if possible.
static uint32_t chunk_end(const Trace *trace, Term a, uint32_t start, uint32_t most) {
    for (int depth = 0; depth < MAX_DEPTH && trace_is(trace, a, OP_ADD); depth++) {
        Node sum = trace_node(trace, a);
        bool is_b_high = trace_zeros(trace, sum.b) > trace_zeros(trace, sum.a);
        uint32_t joint = trace_zeros(trace, is_b_high ? sum.b : sum.a);
        if (joint > start && joint <= start + most) {
            return joint;
        }
        a = is_b_high ? sum.a : sum.b;
    }
    return start + most;
}

// Subtracts a + 1 from b, chunk by chunk, and requires that nothing is borrowed in the end.
void wide_require_less(Trace *trace, Term a, Term b, uint32_t failure) {
    uint32_t width = larger(trace_width(trace, a), trace_width(trace, b));
    uint32_t most = larger(trace_capacity(trace), 3) - 2;
    Term borrow = num_small(-1);
    for (uint32_t start = 0, end = 0; start < width; start = end) {
        end = width - start <= most ? width : chunk_end(trace, a, start, most);
        Term minuend = trace_add(trace, wide_bits(trace, b, start, end - start), borrow);
        Term difference = trace_sub(trace, minuend, wide_bits(trace, a, start, end - start));
        borrow = trace_halves(trace, difference, end - start).high;
    }
    trace_require(trace, borrow, NUM_ZERO, failure);
}
