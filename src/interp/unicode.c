// Holds a Rust char or str to its values, on which the standard library relies for memory safety.
// The reader refuses any other, so only a dishonest prover can break these requirements. They guess
// nothing: each is a function of range-checked inputs.
#include "interp/entry_types.h"
#include "support/utf8.h"
#include "trace/modular.h"

static void require_zero(Trace *trace, Term value) {
    trace_require(trace, value, NUM_ZERO, FAILURE_INTERNAL);
}

Term require_unicode(Trace *trace, Term value) {
    enum { BLOCK_BITS = 11, BITS = 21 };
    _Static_assert(SURROGATES == 1 << BLOCK_BITS, "the surrogates are one block");
    Term block = trace_bits(trace, value, BLOCK_BITS, BITS - BLOCK_BITS);
    require_zero(trace, trace_equal(trace, block, num_small(FIRST_SURROGATE >> BLOCK_BITS)));
    return trace_require_below(trace, value, num_small(CODE_POINTS), FAILURE_INTERNAL);
}

static Term bit(Trace *trace, Term byte, uint32_t index) {
    return trace_bits(trace, byte, index, 1);
}

// first + second * factor - constant
static Term linear(Trace *trace, Term first, Term second, int64_t factor, int64_t constant) {
    Term sum = trace_add(trace, first, trace_mul(trace, second, num_small(factor)));
    return trace_sub(trace, sum, num_small(constant));
}

// What is left once the lengths are right: overlong forms, surrogates, and code points from
// 0x110000 on. The lead and bits 4 and 5 of the next byte show them all.
static void require_shortest(Trace *trace, Term byte, Term next, Term leads_four) {
    Term fifth = bit(trace, next, 5);
    Term both = linear(trace, bit(trace, next, 4), fifth, 2, 0);
    // Zero for C0 and C1; for E0 80..9F and ED A0..BF; for F0 80..8F. So is their product.
    Term two = linear(trace, byte, bit(trace, byte, 0), -1, 0xc0);
    Term three = linear(trace, byte, fifth, 0xe0 - 0xed, 0xe0);
    Term four = linear(trace, both, byte, 4, (int64_t)4 * 0xf0);
    require_zero(trace, trace_is_zero(trace, trace_mul(trace, trace_mul(trace, two, three), four)));
    // No term is negative: F8 and above are out, and from F4 on only F4 80..8F is in.
    Term low = trace_add(trace, trace_add(trace, bit(trace, byte, 0), bit(trace, byte, 1)), both);
    Term excess = trace_add(trace, bit(trace, byte, 3), trace_mul(trace, bit(trace, byte, 2), low));
    require_zero(trace, trace_mul(trace, leads_four, excess));
}

// A byte is 10xxxxxx exactly if one earlier lead reaches it, and no lead reaches past the end.
void require_utf8(Trace *trace, const Term *bytes, size_t count) {
    Term reached[] = {NUM_ZERO, NUM_ZERO, NUM_ZERO}; // by how many leads, from this byte on
    for (size_t i = 0; i < count; i++) {
        Term is_high = bit(trace, bytes[i], 7);
        Term leads_two = trace_and(trace, is_high, bit(trace, bytes[i], 6)); // or more
        Term leads_three = trace_and(trace, leads_two, bit(trace, bytes[i], 5));
        Term leads_four = trace_and(trace, leads_three, bit(trace, bytes[i], 4));
        require_zero(trace, trace_sub(trace, trace_sub(trace, is_high, leads_two), reached[0]));
        reached[0] = trace_add(trace, reached[1], leads_two);
        reached[1] = trace_add(trace, reached[2], leads_three);
        reached[2] = leads_four;
        if (i + 1 < count) {
            require_shortest(trace, bytes[i], bytes[i + 1], leads_four);
        }
    }
    // A lead that reaches further also reaches the first byte past the end.
    require_zero(trace, reached[0]);
}
