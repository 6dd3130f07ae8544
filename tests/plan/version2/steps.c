// The source of the plans beside it. With `--units always` each function is a unit, and those have
// advice, failures, a hint of the library's, elements, and calls that printing needs.
#include <assert.h>
#include <assigner/builtins.h>
#include <assigner/fields.h>
#include <stdint.h>
#include <stdio.h>

typedef assigner_field_pallas_base Element;

typedef struct {
    uint32_t word;
    Element element;
} State;

__attribute__((noinline)) static uint32_t scramble(uint32_t word) {
    assert(word != 1000);
    return (word ^ word >> 7) + 4000000000U / (word % 1009);
}

__attribute__((noinline)) static uint32_t scramble_twice(uint32_t word) {
    return scramble(scramble(word) >> 8);
}

// x^2 + 3 + the second lowest bit of y, which must fit 24 bits.
__attribute__((noinline)) static Element square(Element x, Element y) {
    assigner_element bits[24];
    assigner_bit_decomposition_pallas(bits, 24, &y.value, false);
    return assigner_field_add(assigner_field_mul(x, x),
                              assigner_field_add((Element){bits[1]}, (Element){3}));
}

[[circuit]] State steps(uint32_t offset, [[private_input]] uint32_t seed) {
    State state = {0, {seed}};
    for (uint32_t i = 0; i < 3; i++) {
        state.word ^= scramble_twice(seed + i);
        printf("word %u is %u\n", i, state.word);
    }
    state.word ^= scramble(seed - offset);
    for (uint32_t i = 0; i < 3; i++) {
        state.element = square(state.element, assigner_field_add((Element){seed}, (Element){i}));
    }
    return state;
}
