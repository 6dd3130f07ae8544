// Zero tests, inverses and requirements.
#include "circuit/gadgets/emitter.h"

// Returns the flag z; the inverse is the next wire. The equations are a * inverse + z = 1 and
// a * z = 0.
//
// One answer: if a is not zero, the second makes z zero and the first then fixes the inverse. If a
// is zero, the first makes z one. The inverse is free just then, and OP_FIELD_INVERSE allows that.
static Wire zero_test(Emitter *emitter, Term a) {
    Builder *builder = emitter->builder;
    Emitted *tested = &emitter->nodes[term_index(a)];
    if (tested->extra) {
        return tested->extra - 1U;
    }
    Form value = emitter_linear(emitter, a);
    Wire flag = builder_step(builder, (Step){.kind = STEP_IS_ZERO, .source = value});
    Wire inverse = builder_step(builder, (Step){.kind = STEP_INVERT, .source = value});
    Form z = form_wire(builder, flag);
    Form one = form_add(builder, form_mul(builder, value, form_wire(builder, inverse)), z, NUM_ONE);
    builder_equation(builder, form_plus_constant(builder, one, num_small(-1)));
    // Where z is required to be zero, the second says nothing. In a table it costs no cell, and
    // keeps the gate in its usual shape.
    if (!tested->is_nonzero || emitter->trace->has_lookups) {
        builder_equation(builder, form_mul(builder, value, z));
    }
    builder_end_gate(builder);
    tested->extra = (flag + 1) & INT32_MAX;
    return flag;
}

// Between minus and plus the modulus, only zero is congruent to zero.
Form gadget_is_zero(Emitter *emitter, Term a) {
    if (!trace_is_within_prime(emitter->trace, trace_range(emitter->trace, a), NUM_ZERO)) {
        emitter_refuse(emitter, "zero test");
    }
    return form_wire(emitter->builder, zero_test(emitter, a));
}

Form gadget_inverse(Emitter *emitter, Term a) {
    return form_wire(emitter->builder, zero_test(emitter, a) + 1);
}

void gadget_require(Emitter *emitter, Requirement requirement) {
    Builder *builder = emitter->builder;
    if (!trace_is_within_prime(emitter->trace, trace_range(emitter->trace, requirement.term),
                               requirement.value)) {
        emitter_refuse(emitter, "requirement");
    }
    Form zero = form_plus_constant(builder, emitter_form(emitter, requirement.term),
                                   num_negate(builder->numbers, requirement.value));
    builder_step(builder,
                 (Step){.kind = STEP_REQUIRE, .failure = requirement.failure, .source = zero});
    bool is_in_split = trace_is(emitter->trace, requirement.term, OP_BITS) &&
                       emitter->nodes[term_index(requirement.term)].is_done;
    if (!is_in_split) {
        builder_constrain(builder, zero);
    }
}
