// Numbers to bits and back.
#include <assigner/known.h>

#include "element.h"

enum { PALLAS_BITS = 255, HALF_BITS = 128, BITS_PER_GATE = 13 };

static size_t position(size_t bit, size_t count, bool msb_first) {
    return msb_first ? count - 1 - bit : bit;
}

// A shift reads x as the integer that it is, so the bits of x plus the modulus are not an answer.
#define DECOMPOSE(bits, count, x, msb_first)                                                       \
    REQUIRE((count) >= 8 * sizeof(x) || (x) >> (count) == 0,                                       \
            "bit_decomposition: the value has more bits than were asked for");                     \
    for (size_t i = 0; i < (count); i++) {                                                         \
        (bits)[position(i, count, msb_first)] = i < 8 * sizeof(x) ? (x) >> i & 1 : 0;              \
    }

void assigner_bit_decomposition(assigner_element *bits, size_t count, uint64_t x, bool msb_first) {
    DECOMPOSE(bits, count, x, msb_first)
}

void assigner_bit_decomposition_pallas(assigner_element *bits, size_t count,
                                       const assigner_element *x, bool msb_first) {
    Element value = *x;
    DECOMPOSE(bits, count, value, msb_first)
}

void assigner_bit_decomposition_bls12381(assigner_element384 *bits, size_t count,
                                         const assigner_element384 *x, bool msb_first) {
    assigner_uint384 value = *x;
    DECOMPOSE(bits, count, value, msb_first)
}

typedef struct {
    const assigner_element *items;
    size_t count;
    bool msb_first;
} Bits;

// The number that bits `first` to below `end` make; there are fewer than PALLAS_BITS of them.
static Element compose(Bits bits, size_t first, size_t end) {
    Element sum = 0;
    for (size_t i = end < bits.count ? end : bits.count, done = 0; i-- > first; done++) {
        gate_every(BITS_PER_GATE, done, 2);
        Element bit = bits.items[position(i, bits.count, bits.msb_first)];
        if (__assigner_bound(bit > 1)) {
            REQUIRE(mul(bit, sub(bit, 1)) == 0, "bit_composition: an element is neither 0 nor 1");
        }
        sum = add(mul(sum, 2), bit);
    }
    __assigner_gate(0);
    return sum;
}

// The modulus is 2^254 plus a number of fewer than HALF_BITS bits.
static Element compose_wide(Bits bits) {
    const Element top_weight = (Element)1 << (PALLAS_BITS - 1);
    Element low = compose(bits, 0, HALF_BITS);
    Element high = compose(bits, HALF_BITS, PALLAS_BITS - 1);
    Element top = compose(bits, PALLAS_BITS - 1, PALLAS_BITS);
    bool is_below = mul(top, high) == 0 && mul(top, low) < ASSIGNER_PALLAS_BASE - top_weight;
    for (size_t i = PALLAS_BITS; i < bits.count; i++) {
        is_below &= compose(bits, i, i + 1) == 0;
    }
    REQUIRE(is_below, "bit_composition: the number is not below the modulus");
    return add(add(low, mul(high, (Element)1 << HALF_BITS)), mul(top, top_weight));
}

void assigner_bit_composition(assigner_element *x, const assigner_element *bits, size_t count,
                              bool msb_first) {
    Bits all = {bits, count, msb_first};
    *x = count < PALLAS_BITS ? compose(all, 0, count) : compose_wide(all);
}
