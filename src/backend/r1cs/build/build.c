#include "backend/r1cs/build/build.h"

#include "backend/r1cs/build/substitute.h"
#include "backend/r1cs/pack/pack.h"
#include "circuit/form.h"
#include "support/intern.h"

typedef struct {
    R1csBuild *build;
    Builder *builder;
    Substituter substituter;
    VEC(uint32_t) numbers; // by wire of the builder: the system's wire, or 0
    INTERNED(Num) coefficients;
} Converter;

static void fix_wire(Builder *builder, Fixed fixed) {
    builder_equation(builder,
                     form_minus_wire(builder, form_constant(builder, fixed.value), fixed.wire));
}

static void make_equations(Builder *builder) {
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

static uint32_t *number_slot(Converter *converter, Wire wire) {
    if (wire >= converter->numbers.count && !VEC_RESIZE(&converter->numbers, (size_t)wire + 1)) {
        diag_out_of_memory(converter->builder->diag);
        return NULL;
    }
    return &converter->numbers.items[wire];
}

static uint32_t number_of(Converter *converter, Wire wire) {
    uint32_t *number = number_slot(converter, wire);
    if (number && !*number) {
        *number = (uint32_t)converter->build->wires.count;
        BUILDER_PUSH(converter->builder, &converter->build->wires, wire);
    }
    return number ? *number : 0;
}

static Wire copy_wire(Builder *builder, Wire wire) {
    Form value = form_wire(builder, wire);
    builder->site = builder_wire_site(builder, wire);
    Wire copy = builder_step(builder, (Step){.kind = STEP_COMPUTE, .source = value});
    builder_equation(builder, form_minus_wire(builder, value, copy));
    return copy;
}

// Results and public inputs each get a wire of their own, even where they are equal or constant.
static void number_interface(Converter *converter, bool public_results) {
    Builder *builder = converter->builder;
    R1csBuild *build = converter->build;
    BUILDER_PUSH(builder, &build->wires, NO_WIRE);
    for (size_t i = 0; public_results && i < builder->results.count; i++) {
        number_of(converter, copy_wire(builder, builder->results.items[i]));
    }
    for (size_t i = 0; i < builder->public_inputs.count; i++) {
        Wire wire = builder->public_inputs.items[i];
        const uint32_t *number = number_slot(converter, wire);
        number_of(converter, number && *number ? copy_wire(builder, wire) : wire);
    }
    const InputWireList *inputs = builder_inputs(builder);
    for (size_t i = 0; i < inputs->count; i++) {
        size_t next = build->wires.count;
        if (number_of(converter, inputs->items[i].wire) == next) {
            BUILDER_PUSH(builder, &build->private_inputs, inputs->items[i].input);
        }
    }
    build->system.results = public_results ? (uint32_t)builder->results.count : 0;
    build->system.public_inputs = (uint32_t)builder->public_inputs.count;
    build->system.private_inputs = (uint32_t)build->private_inputs.count;
}

static uint32_t coefficient_number(Converter *converter, Num value) {
    R1cs *system = &converter->build->system;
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

static int compare_terms(const void *first, const void *second) {
    uint32_t a = ((const R1csTerm *)first)->wire;
    uint32_t b = ((const R1csTerm *)second)->wire;
    return (a > b) - (a < b);
}

static void add_term(Converter *converter, uint32_t wire, Num coefficient, bool negates) {
    coefficient = negates ? num_negate(converter->builder->numbers, coefficient) : coefficient;
    R1csTerm term = {wire, coefficient_number(converter, coefficient)};
    BUILDER_PUSH(converter->builder, &converter->build->system.terms, term);
}

static void add_linear(Converter *converter, const Linear *linear, bool negates) {
    R1cs *system = &converter->build->system;
    Substituter *substituter = &converter->substituter;
    size_t start = system->terms.count;
    substituter_expand(substituter, linear);
    if (!num_is(substituter->sum.constant, 0)) {
        add_term(converter, 0, substituter->sum.constant, negates);
    }
    for (size_t i = 0; i < substituter->terms.count; i++) {
        LinearTerm term = substituter->terms.items[i];
        add_term(converter, number_of(converter, term.wire), term.coefficient, negates);
        substituter->wires[term.wire].is_mentioned = true;
    }
    if (system->terms.count > start) {
        qsort(system->terms.items + start, system->terms.count - start, sizeof(R1csTerm),
              compare_terms);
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

static void add_constraints(Converter *converter) {
    Builder *builder = converter->builder;
    R1csBuild *build = converter->build;
    Substituter *substituter = &converter->substituter;
    size_t interface = build->wires.count;
    for (size_t i = 1; i < interface; i++) {
        substituter->wires[build->wires.items[i]].is_kept = true;
    }
    // Copies and constants go first: later, their wires might be gone and leave them nothing to
    // remove.
    remove_linear(converter, 2);
    remove_linear(converter, UINT32_MAX);
    for (size_t i = 0; i < builder->equations.count && diag_ok(builder->diag); i++) {
        add_constraint(converter, builder->equations.items[i]);
    }
    // A proof need not bind a public input that no constraint mentions, so it gets x * 1 = x.
    for (size_t i = 1; i < interface - build->private_inputs.count; i++) {
        Wire wire = build->wires.items[i];
        if (!substituter->wires[wire].is_mentioned) {
            Form product = {form_wire(builder, wire).rest, form_constant(builder, NUM_ONE).rest,
                            NULL};
            add_constraint(converter, form_minus_wire(builder, product, wire));
        }
    }
    build->system.wires = (uint32_t)build->wires.count;
}

static void list_cells(R1csBuild *build, Diag *diag) {
    uint32_t count = build->system.wires;
    build->cells.shape = (FileShape){{1}, count, count};
    build->one = NUM_ONE;
    file_cells_add(&build->cells, (CellSpan){1, .constants = &build->one}, diag);
    file_cells_add(&build->cells, (CellSpan){count - 1, .wires = build->wires.items + 1}, diag);
}

bool r1cs_build(R1csBuild *build, Builder *builder, const Field *field, bool public_results) {
    Converter converter = {.build = build, .builder = builder, .substituter.builder = builder};
    *build = (R1csBuild){.system.field = field};
    make_equations(builder);
    number_interface(&converter, public_results);
    if (diag_ok(builder->diag)) {
        r1cs_pack(builder, build->wires.items + 1, build->wires.count - 1);
    }
    if (diag_ok(builder->diag) && substituter_init(&converter.substituter)) {
        add_constraints(&converter);
        list_cells(build, builder->diag);
    }
    substituter_free(&converter.substituter);
    VEC_FREE(&converter.numbers);
    INTERN_FREE(&converter.coefficients);
    return diag_ok(builder->diag);
}

void r1cs_build_free(R1csBuild *build) {
    r1cs_free(&build->system);
    VEC_FREE(&build->wires);
    VEC_FREE(&build->cells.spans);
    VEC_FREE(&build->private_inputs);
}
