#include "circuit/builder.h"

#include "circuit/form.h"

void builder_init(Builder *builder, NumPool *numbers, Num modulus, Steps *steps) {
    *builder = (Builder){.numbers = numbers,
                         .diag = numbers->diag,
                         .modulus = modulus,
                         .modulus_bits = num_width(modulus),
                         .most_equations = SIZE_MAX,
                         .steps = steps};
}

void builder_free(Builder *builder) {
    VEC_FREE(&builder->equations);
    VEC_FREE(&builder->gate_ends);
    VEC_FREE(&builder->ranges);
    VEC_FREE(&builder->ands);
    VEC_FREE(&builder->table_checks);
    INTERN_FREE(&builder->constants);
    VEC_FREE(&builder->fixed);
    VEC_FREE(&builder->public_inputs);
    VEC_FREE(&builder->results);
    VEC_FREE(&builder->instances);
    VEC_FREE(&builder->instance_wires);
    VEC_FREE(&builder->ports);
    VEC_FREE(&builder->known_bits);
    VEC_FREE(&builder->wire_sites);
    VEC_FREE(&builder->regions);
    VEC_FREE(&builder->gate_regions);
    VEC_FREE(&builder->wire_regions);
}

void unit_circuits_free(UnitCircuitList *units) {
    for (size_t i = 0; i < units->count; i++) {
        builder_free(&units->items[i].builder);
        steps_free(&units->items[i].steps);
        VEC_FREE(&units->items[i].costs);
    }
    VEC_FREE(units);
}

static Form stored(const Builder *builder, Form form) {
    return builder->scratch ? form_copy(builder, &builder->steps->arena, form) : form;
}

Wire builder_step(Builder *builder, Step step) {
    enum { MAX_WIRES = 1 << 30 };
    Steps *steps = builder->steps;
    if (steps->wire_count > MAX_WIRES) {
        diag_report_code(builder->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the circuit needs more than %d wires, which is the limit", MAX_WIRES);
        return 0;
    }
    step.wire = step.kind == STEP_ADVICE ? steps->advice_count++ : steps->wire_count;
    step.source = stored(builder, step.source);
    steps->wire_count += step_wire_count(&step);
    BUILDER_PUSH(builder, steps, step);
    if (step.kind == STEP_INPUT) {
        BUILDER_PUSH(builder, &steps->inputs, (InputWire){step.wire, step.input});
    }
    for (uint32_t i = 0; builder->costs && i < step_wire_count(&step); i++) {
        BUILDER_PUSH(builder, &builder->wire_sites, builder->site);
    }
    for (uint32_t i = 0; builder->regions.count && i < step_wire_count(&step); i++) {
        BUILDER_PUSH(builder, &builder->wire_regions, builder->region);
    }
    return step.wire;
}

void builder_charge(Builder *builder, Wire wire, uint64_t cost) {
    builder_charge_site(builder, builder_wire_site(builder, wire), cost);
}

void builder_charge_site(Builder *builder, uint32_t site, uint64_t cost) {
    if (builder->costs &&
        (site < builder->costs->count || VEC_RESIZE(builder->costs, (size_t)site + 1) ||
         diag_out_of_memory(builder->diag))) {
        builder->costs->items[site] += cost;
    }
}

Wire builder_constant(Builder *builder, Num value) {
    value = builder_reduce(builder, value);
    const Fixed *known = INTERN_FIND(&builder->constants, &(Fixed){.value = value}, value, value);
    if (known) {
        return known->wire;
    }
    Wire wire = builder_step(builder,
                             (Step){.kind = STEP_COMPUTE, .source = form_constant(builder, value)});
    Fixed constant = {wire, value};
    if (!INTERN(&builder->constants, &constant, value, value)) {
        diag_out_of_memory(builder->diag);
    }
    return wire;
}

void builder_equation(Builder *builder, Form zero) {
    BUILDER_PUSH(builder, &builder->equations, stored(builder, zero));
}

void builder_end_gate(Builder *builder) {
    uint32_t end = (uint32_t)builder->equations.count;
    if (end > (builder->gate_ends.count ? VEC_LAST(&builder->gate_ends) : 0)) {
        BUILDER_PUSH(builder, &builder->gate_ends, end);
        if (builder->regions.count) {
            BUILDER_PUSH(builder, &builder->gate_regions, builder->region);
        }
    }
}

void builder_constrain(Builder *builder, Form zero) {
    Num constant = linear_constant(zero.rest);
    if (form_is_constant(zero)) {
        // A constant other than zero gets a wire that must be both.
        if (!num_is(constant, 0)) {
            Wire wire = builder_constant(builder, constant);
            BUILDER_PUSH(builder, &builder->fixed, (Fixed){wire, NUM_ZERO});
        }
    } else if (!zero.left && zero.rest->count == 1 && num_is(zero.rest->terms[0].coefficient, 1)) {
        BUILDER_PUSH(builder, &builder->fixed,
                     (Fixed){zero.rest->terms[0].wire, num_negate(builder->numbers, constant)});
    } else {
        builder_equation(builder, zero);
        builder_end_gate(builder);
    }
}

// One answer: the wire appears in its equation linearly, with coefficient -1.
Wire builder_wire(Builder *builder, Form form) {
    if (form_is_constant(form)) {
        return builder_constant(builder, linear_constant(form.rest));
    }
    if (form_is_wire(form)) {
        return form.rest->terms[0].wire;
    }
    Wire wire = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = form});
    Form zero = form_minus_wire(builder, form, wire);
    if (!form.left || !diag_ok(builder->diag)) {
        builder_constrain(builder, zero);
        return wire;
    }
    // The equation shares its factors with the step.
    Form equation = VEC_LAST(builder->steps).source;
    equation.rest = stored(builder, (Form){.rest = zero.rest}).rest;
    BUILDER_PUSH(builder, &builder->equations, equation);
    builder_end_gate(builder);
    return wire;
}

// One answer: as for builder_wire.
Wire builder_copy(Builder *builder, Wire wire) {
    Form value = form_wire(builder, wire);
    builder->site = builder_wire_site(builder, wire);
    Wire copy = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = value});
    builder_constrain(builder, form_minus_wire(builder, value, copy));
    return copy;
}

// One answer: in a field, only 0 and 1 are roots of w * w - w.
void builder_range(Builder *builder, Wire wire, uint32_t bits) {
    if (bits > 1) {
        BUILDER_PUSH(builder, &builder->ranges, (RangeCheck){wire, bits});
        return;
    }
    const Linear *bit = form_wire(builder, wire).rest;
    builder_equation(builder, form_minus_wire(builder, (Form){bit, bit, NULL}, wire));
}

Wire builder_split_into_bits(Builder *builder, Wire word, uint32_t count, const uint32_t **widths) {
    Steps *steps = builder->steps;
    uint32_t index = (uint32_t)steps->widths.count;
    for (uint32_t i = 0; i < count; i++) {
        BUILDER_PUSH(builder, &steps->widths, 1);
    }
    *widths = diag_ok(builder->diag) ? steps->widths.items + index : NULL;
    return builder_step(builder, (Step){.kind = STEP_SPLIT,
                                        .first_width = index,
                                        .part_count = *widths ? count : 0,
                                        .source = form_wire(builder, word)});
}

// One answer: the wire is a sum of bits, and that sum is below the modulus.
void builder_range_by_bits(Builder *builder, RangeCheck range) {
    const uint32_t *widths = NULL;
    builder->site = builder_wire_site(builder, range.wire);
    Wire first = builder_split_into_bits(builder, range.wire, range.bits, &widths);
    if (!widths) {
        return;
    }
    for (uint32_t i = 0; i < range.bits; i++) {
        builder_range(builder, first + i, 1);
    }
    Form sum = form_digits(builder, first, widths, range.bits);
    builder_equation(builder, form_minus_wire(builder, sum, range.wire));
}

void builder_find_wholes(const Builder *builder, Wire *wholes) {
    for (size_t i = 0; i < builder->steps->count; i++) {
        const Step *step = &builder->steps->items[i];
        bool splits_wire =
            step->kind == STEP_SPLIT && !step->source.left && linear_count(step->source.rest) == 1;
        for (Wire wire = step->wire; wire < step->wire + step_wire_count(step); wire++) {
            wholes[wire] = splits_wire ? step->source.rest->terms[0].wire : wire;
        }
    }
}

Linear *builder_new_linear(Builder *builder, size_t room) {
    Linear *linear =
        arena_alloc(&builder->steps->arena, 1, sizeof(Linear) + room * sizeof(LinearTerm));
    if (!linear) {
        diag_out_of_memory(builder->diag);
    }
    return linear;
}
