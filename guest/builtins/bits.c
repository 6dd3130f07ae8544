// Numbers to bits and back.
#include <assigner/hint.h>
#include <assigner/known.h>

#include "element.h"

enum { PALLAS_BITS = 255, BLS12381_BITS = 381, HALF_BITS = 128 };

static size_t position(size_t bit, size_t count, bool msb_first) {
    return msb_first ? count - 1 - bit : bit;
}

#define TOO_WIDE "bit_decomposition: the value has more bits than were asked for"

// A shift reads x as the integer that it is, so the bits of x plus the modulus are not an answer.
#define DECOMPOSE(bits, count, x, msb_first)                                                       \
    REQUIRE((count) >= 8 * sizeof(x) || (x) >> (count) == 0, TOO_WIDE);                            \
    for (size_t i = 0; i < (count); i++) {                                                         \
        (bits)[position(i, count, msb_first)] = i < 8 * sizeof(x) ? (x) >> i & 1 : 0;              \
    }

// To read the bits of a native element, a circuit compares them with the modulus. A guess of fewer
// bits than the modulus has needs no comparison: it is below the modulus, so only x can equal x.
// That takes an x known to be reduced, or the bits of x less the modulus would pass.
#define DEFINE_DECOMPOSITION(name, Stored, Number, modulus, modulus_bits)                          \
    static void copy_##name(const Number *from, Number *to) {                                      \
        *to = *from;                                                                               \
    }                                                                                              \
    void assigner_bit_decomposition_##name(Stored *bits, size_t count, const Stored *x,            \
                                           bool msb_first) {                                       \
        static const Number prime = modulus;                                                       \
        Number value = *x;                                                                         \
        if (count < (modulus_bits) && __assigner_is_native(&prime, sizeof prime) &&                \
            !__assigner_bound(value >= prime) && __assigner_bound(value >> count != 0)) {          \
            Number guess;                                                                          \
            ASSIGNER_HINT(copy_##name, &value, &guess);                                            \
            guess &= ((Number)1 << count) - 1;                                                     \
            REQUIRE(assigner_mod_sub(guess, value, prime) == 0, TOO_WIDE);                         \
            value = guess;                                                                         \
        }                                                                                          \
        __assigner_gate(2);                                                                        \
        DECOMPOSE(bits, count, value, msb_first)                                                   \
        __assigner_gate(0);                                                                        \
    }

void assigner_bit_decomposition(assigner_element *bits, size_t count, uint64_t x,
                                bool msb_first){DECOMPOSE(bits, count, x, msb_first)}

DEFINE_DECOMPOSITION(pallas, assigner_element, assigner_uint256, ASSIGNER_PALLAS_BASE, PALLAS_BITS)
    DEFINE_DECOMPOSITION(bls12381, assigner_element384, assigner_uint384, ASSIGNER_BLS12381_BASE,
                         BLS12381_BITS)

        typedef struct {
    const assigner_element *items;
    size_t count;
    bool msb_first;
} Bits;

// The number that bits `first` to below `end` make; there are fewer than PALLAS_BITS of them.
static Element compose(Bits bits, size_t first, size_t end) {
    Element sum = 0;
    __assigner_gate(2);
    for (size_t i = end < bits.count ? end : bits.count; i-- > first;) {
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
