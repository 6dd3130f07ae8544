// A chain in which each step waits for the one before.
#include <assigner/fields.h>

#ifndef STEPS
#define STEPS 1000000
#endif

typedef assigner_field_bn254_scalar Element;

[[circuit]] Element chain([[private_input]] Element x, [[private_input]] Element addend) {
    for (size_t i = 0; i < STEPS; i++) {
        x = assigner_field_add(assigner_field_mul(x, x), addend);
    }
    return x;
}
