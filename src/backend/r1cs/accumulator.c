#include "backend/r1cs/accumulator.h"

bool accumulator_init(Accumulator *sum, Builder *builder) {
    size_t count = (size_t)builder_wire_count(builder) + 1;
    *sum = (Accumulator){.builder = builder,
                         .coefficients = calloc(count, sizeof *sum->coefficients),
                         .is_held = calloc(count, sizeof *sum->is_held)};
    return (sum->coefficients && sum->is_held) || diag_out_of_memory(builder->diag);
}

void accumulator_free(Accumulator *sum) {
    free(sum->coefficients);
    free(sum->is_held);
    VEC_FREE(&sum->arrivals);
}

void accumulator_add_term(Accumulator *sum, LinearTerm term, Num factor) {
    sum->coefficients[term.wire] =
        builder_add_product(sum->builder, sum->coefficients[term.wire], factor, term.coefficient);
    if (!sum->is_held[term.wire]) {
        sum->is_held[term.wire] = true;
        BUILDER_PUSH(sum->builder, &sum->arrivals, term.wire);
    }
}

void accumulator_add(Accumulator *sum, const Linear *linear, Num factor) {
    sum->constant =
        builder_add_product(sum->builder, sum->constant, factor, linear_constant(linear));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        accumulator_add_term(sum, linear->terms[i], factor);
    }
}
