// Steps of verifying a FRI commitment.
#include "element.h"

enum { PAIRS_PER_GATE = 3, ELEMENT_BITS = 256 };

void assigner_fri_lin_inter(assigner_element *result, const assigner_element *s,
                            const assigner_element *y0, const assigner_element *y1,
                            const assigner_element *alpha) {
    __assigner_gate(3);
    // One answer, as the dividend is not 0; at s = 0 there is none.
    Element inverse = assigner_mod_ratio((Element)1, *s, ASSIGNER_PALLAS_BASE);
    Element half_rise = mul(sub(*y1, *y0), ASSIGNER_PALLAS_BASE / 2 + 1);
    *result = add(*y0, mul(half_rise, sub(1, mul(*alpha, inverse))));
    __assigner_gate(0);
}

void assigner_fri_array_swap(assigner_element *result, size_t count, const assigner_element *pairs,
                             bool swaps) {
    REQUIRE(count % 2 == 0, "fri_array_swap: the number of elements is odd");
    for (size_t i = 0; i < count; i += 2) {
        gate_every(PAIRS_PER_GATE, i / 2, 2);
        Element first = pairs[i];
        Element second = pairs[i + 1];
        result[i] = swaps ? second : first;
        result[i + 1] = swaps ? first : second;
    }
    __assigner_gate(0);
}

static Element bit_of(Element x, size_t index) {
    return index < ELEMENT_BITS ? x >> index & 1 : 0;
}

void assigner_fri_cosets(assigner_element *triples, size_t count, const assigner_element *omega,
                         const assigner_element *x) {
    Element exponent = *x;
    Element power = *omega;
    Element s = 1;
    for (size_t i = 0; i < count; i++) {
        s = mul(s, add(1, mul(bit_of(exponent, i), sub(power, 1))));
        power = mul(power, power);
    }
    for (size_t i = 0; i < count; i++) {
        triples[3 * i] = s;
        triples[3 * i + 1] = sub(0, s);
        triples[3 * i + 2] = bit_of(exponent, count - 1 - i);
        s = mul(s, s);
    }
}
