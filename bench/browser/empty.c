// A generator of WIRES wires of WORDS words that computes nothing, so the loader's own time shows.
#include "wasm/runtime/loader.h"

#ifndef WIRES
#define WIRES 1
#define WORDS 8
#endif

uint32_t major_version(void) {
    return 2;
}

uint32_t element_size(void) {
    return WORDS;
}

uint32_t witness_size(void) {
    return WIRES;
}

size_t input_size(void) {
    return 0;
}

void share_modulus(void) {
}

void start(uint32_t checks) {
    (void)checks;
}

uint32_t share_wire(uint32_t wire) {
    return wire;
}

uint32_t read_shared(uint32_t index) {
    return index;
}
