// Arithmetic in Pallas's base field, and failing with a reason.
#ifndef ASSIGNER_BUILTINS_ELEMENT_H
#define ASSIGNER_BUILTINS_ELEMENT_H

#include <assert.h>
#include <assigner/builtins.h>
#include <assigner/layout.h>

#define REQUIRE(condition, reason)                                                                 \
    ((condition) ? (void)0 : __assert_fail(reason, __FILE__, __LINE__, __func__))

typedef assigner_uint256 Element;

static inline Element add(Element a, Element b) {
    return assigner_mod_add(a, b, ASSIGNER_PALLAS_BASE);
}

static inline Element sub(Element a, Element b) {
    return assigner_mod_sub(a, b, ASSIGNER_PALLAS_BASE);
}

static inline Element mul(Element a, Element b) {
    return assigner_mod_mul(a, b, ASSIGNER_PALLAS_BASE);
}

// Call before step `index` of a loop to give each run of `steps` a gate.
static inline void gate_every(size_t steps, size_t index, unsigned degree) {
    if (index % steps == 0) {
        __assigner_gate(degree);
    }
}

#endif
