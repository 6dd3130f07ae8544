#include "backend/r1cs/build/convert.h"

#include "backend/r1cs/pack/pack.h"
#include "circuit/form.h"
#include "field/element.h"

static void fix_wire(Builder *builder, Fixed fixed) {
    builder_equation(builder,
                     form_minus_wire(builder, form_constant(builder, fixed.value), fixed.wire));
}

void converter_start(Converter *converter) {
    Builder *builder = converter->builder;
    BUILDER_PUSH(builder, converter->wires, NO_WIRE);
    if (builder->ands.count || builder->table_checks.count) {
        diag_report(builder->diag, ASSIGNER_INTERNAL, NOWHERE, "an R1CS was given a lookup");
    }
    size_t bits = 0;
    for (size_t i = 0; i < builder->ranges.count; i++) {
        bits += builder->ranges.items[i].bits;
    }
    if (bits > builder->most_equations) {
        diag_report_code(builder->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                         "the circuit's range checks need more than %zu constraints, which is the "
                         "limit; raise that with --max-operations",
                         builder->most_equations);
    }
    for (size_t i = 0; i < builder->ranges.count && diag_ok(builder->diag); i++) {
        builder_range_by_bits(builder, builder->ranges.items[i]);
    }
    for (size_t i = 0; i < builder->constants.count; i++) {
        fix_wire(builder, builder->constants.items[i]);
    }
    for (size_t i = 0; i < builder->fixed.count; i++) {
        fix_wire(builder, builder->fixed.items[i]);
    }
}

uint32_t converter_number(Converter *converter, Wire wire) {
    if (wire >= converter->numbers.count && !VEC_RESIZE(&converter->numbers, (size_t)wire + 1)) {
        diag_out_of_memory(converter->builder->diag);
        return 0;
    }
    uint32_t *number = &converter->numbers.items[wire];
    if (!*number) {
        *number = (uint32_t)converter->wires->count;
        BUILDER_PUSH(converter->builder, converter->wires, wire);
    }
    return *number;
}

Wire converter_copy(Converter *converter, Wire wire) {
    Builder *builder = converter->builder;
    Form value = form_wire(builder, wire);
    builder->site = builder_wire_site(builder, wire);
    Wire copy = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = value});
    builder_equation(builder, form_minus_wire(builder, value, copy));
    return copy;
}

static uint32_t coefficient_number(Converter *converter, Num value) {
    R1cs *system = converter->system;
    const size_t limbs = system->field->limbs;
    const size_t count = converter->coefficients.count;
    const Num *stored = INTERN(&converter->coefficients, &value, word, word);
    const uint32_t id = stored ? (uint32_t)(stored - converter->coefficients.items) : 0;
    if (!stored || (id == count && !VEC_RESIZE(&system->coefficients, (count + 1) * limbs))) {
        diag_out_of_memory(converter->builder->diag);
    } else if (id == count) {
        element_from_num(system->field, system->coefficients.items + id * limbs, value);
    }
    return id;
}

static void add_term(Converter *converter, uint32_t wire, Num coefficient, bool negates) {
    coefficient = negates ? num_negate(converter->builder->numbers, coefficient) : coefficient;
    R1csTerm term = {wire, coefficient_number(converter, coefficient)};
    BUILDER_PUSH(converter->builder, &converter->system->terms, term);
}

static void add_linear(Converter *converter, const Linear *linear, bool negates) {
    R1cs *system = converter->system;
    Substituter *substituter = &converter->substituter;
    size_t start = system->terms.count;
    substituter_expand(substituter, linear);
    if (!num_is(substituter->sum.constant, 0)) {
        add_term(converter, 0, substituter->sum.constant, negates);
    }
    for (size_t i = 0; i < substituter->terms.count; i++) {
        LinearTerm term = substituter->terms.items[i];
        add_term(converter, converter_number(converter, term.wire), term.coefficient, negates);
    }
    if (system->terms.count > start) {
        r1cs_sort_terms(system->terms.items + start, system->terms.count - start);
    }
    BUILDER_PUSH(converter->builder, &system->ends, system->terms.count);
}

static void add_constraint(Converter *converter, Form zero) {
    add_linear(converter, zero.left, false);
    add_linear(converter, zero.right, false);
    add_linear(converter, zero.rest, true);
    builder_charge(converter->builder, form_newest_wire(zero), 1);
}

static void remove_linear(Converter *converter, uint32_t most_terms) {
    Builder *builder = converter->builder;
    size_t kept = 0;
    for (size_t i = 0; i < builder->equations.count && diag_ok(builder->diag); i++) {
        Form zero = builder->equations.items[i];
        if (linear_count(zero.rest) > most_terms ||
            !substituter_solve(&converter->substituter, zero)) {
            builder->equations.items[kept++] = zero;
        }
    }
    builder->equations.count = kept;
}

void converter_add_constraints(Converter *converter, const WireList *given_bits) {
    Builder *builder = converter->builder;
    const WireList *kept = converter->wires;
    Substituter *substituter = &converter->substituter;
    if (diag_ok(builder->diag)) {
        r1cs_pack(builder, kept->items + 1, kept->count - 1, given_bits);
    }
    substituter->builder = builder;
    if (!diag_ok(builder->diag) || !substituter_init(substituter)) {
        return;
    }
    for (size_t i = 1; i < kept->count; i++) {
        substituter->wires[kept->items[i]].is_kept = true;
    }
    // Copies and constants go first: later, their wires might be gone and leave them nothing to
    // remove.
    remove_linear(converter, 2);
    remove_linear(converter, UINT32_MAX);
    for (size_t i = 0; i < builder->equations.count && diag_ok(builder->diag); i++) {
        add_constraint(converter, builder->equations.items[i]);
    }
    converter->system->wires = (uint32_t)converter->wires->count;
}

void converter_mention(Converter *converter, uint32_t number) {
    Builder *builder = converter->builder;
    Wire wire = converter->wires->items[number];
    Form product = {form_wire(builder, wire).rest, form_constant(builder, NUM_ONE).rest, NULL};
    add_constraint(converter, form_minus_wire(builder, product, wire));
}

void converter_free(Converter *converter) {
    substituter_free(&converter->substituter);
    VEC_FREE(&converter->numbers);
    INTERN_FREE(&converter->coefficients);
}
