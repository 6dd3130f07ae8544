// Algebra on forms, modulo the prime. It adds a wire only where a form would need two products.
#ifndef ASSIGNER_CIRCUIT_FORM_H
#define ASSIGNER_CIRCUIT_FORM_H

#include "circuit/builder.h"

// Takes a form out of the builder's scratch arena, to last at least as long as this one.
Form form_copy(const Builder *builder, Arena *arena, Form a);

Form form_constant(Builder *builder, Num value);
Form form_wire(Builder *builder, Wire wire);

// The sum of wires first + i, each times 2 to the power of the widths before it.
Form form_digits(Builder *builder, Wire first, const uint32_t *widths, uint32_t count);

// a + factor * b
Form form_add(Builder *builder, Form a, Form b, Num factor);
Form form_plus_constant(Builder *builder, Form a, Num constant);
Form form_minus_wire(Builder *builder, Form a, Wire wire);
Form form_mul(Builder *builder, Form a, Form b);

// The last of its wires to be made, or 0.
Wire form_newest_wire(Form a);

static inline bool form_is_constant(Form a) {
    return !a.left && linear_count(a.rest) == 0;
}

static inline bool form_is_wire(Form a) {
    return !a.left && a.rest && a.rest->count == 1 && num_is(a.rest->constant, 0) &&
           num_is(a.rest->terms[0].coefficient, 1);
}

#endif
