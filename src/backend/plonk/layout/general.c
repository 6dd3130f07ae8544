// The general gate, a * b + c = d. Coefficients are wires that copy constraints tie to constants.
//
// One answer: each d but the last is a new wire that its gate determines, so the chain of gates
// holds exactly where the equation does.
#include "backend/plonk/layout/template.h"
#include "circuit/form.h"

bool general_gate_init(Template *general) {
    const Slot slots[] = {{.role = SLOT_LEFT},
                          {.role = SLOT_FACTOR_TERM, .wire = 0, .coefficient = NUM_ONE},
                          {.role = SLOT_RIGHT},
                          {.role = SLOT_FACTOR_TERM, .wire = 1, .coefficient = NUM_ONE},
                          {.role = SLOT_REST},
                          {.role = SLOT_REST_TERM, .wire = 2, .coefficient = NUM_ONE},
                          {.role = SLOT_REST_TERM, .wire = 3, .coefficient = num_small(-1)}};
    return template_init(general, slots, COUNT_OF(slots), GENERAL_GATE_CELLS) &&
           template_fuse(general, 0);
}

// Given NO_WIRE as d, adds a wire for it.
static Wire add_gate(Template *general, Builder *builder, Wire a, Wire b, Wire c, Wire d) {
    if (d == NO_WIRE) {
        Form value = {form_wire(builder, a).rest, form_wire(builder, b).rest,
                      form_wire(builder, c).rest};
        d = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = value});
    }
    Wire cells[] = {a, b, c, d};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        BUILDER_PUSH(builder, &general->cells, cells[i]);
    }
    return d;
}

// The first term with this coefficient, or the count of terms.
static uint32_t find_term(const Linear *linear, int64_t coefficient) {
    uint32_t i = 0;
    while (i < linear_count(linear) && !num_is(linear->terms[i].coefficient, coefficient)) {
        i++;
    }
    return i;
}

// A wire with the sum of all but two of the terms.
static Wire add_sum(Template *general, Builder *builder, const Linear *linear, uint32_t skip,
                    uint32_t skip_too) {
    uint32_t start = num_is(linear_constant(linear), 0) ? find_term(linear, 1) : UINT32_MAX;
    bool starts_with_term = start < linear_count(linear) && start != skip && start != skip_too;
    Wire sum = starts_with_term ? linear->terms[start].wire
                                : builder_constant(builder, linear_constant(linear));
    for (uint32_t i = 0; i < linear_count(linear); i++) {
        if (i != skip && i != skip_too && !(starts_with_term && i == start)) {
            Wire coefficient = builder_constant(builder, linear->terms[i].coefficient);
            sum = add_gate(general, builder, coefficient, linear->terms[i].wire, sum, NO_WIRE);
        }
    }
    return sum;
}

void general_gate_add(Template *general, Builder *builder, Form zero) {
    builder->site = builder_wire_site(builder, form_newest_wire(zero));
    uint32_t count = linear_count(zero.rest);
    uint32_t negated = find_term(zero.rest, -1);
    // Without a product, the last term that is not `negated` serves as one.
    uint32_t last = negated + 1 == count ? count - 2 : count - 1;
    Wire a = 0;
    Wire b = 0;
    if (zero.left) {
        last = UINT32_MAX;
        a = add_sum(general, builder, zero.left, last, last);
        b = add_sum(general, builder, zero.right, last, last);
    } else {
        a = builder_constant(builder, last < count ? zero.rest->terms[last].coefficient : NUM_ZERO);
        b = last < count ? zero.rest->terms[last].wire : a;
    }
    Wire c = add_sum(general, builder, zero.rest, negated, last);
    Wire d = negated < count ? zero.rest->terms[negated].wire : builder_constant(builder, NUM_ZERO);
    add_gate(general, builder, a, b, c, d);
    while (builder->costs && general->origins.count < general->cells.count / GENERAL_GATE_CELLS &&
           diag_ok(builder->diag)) {
        BUILDER_PUSH(builder, &general->origins, form_newest_wire(zero));
    }
}
