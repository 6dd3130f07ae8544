// Equations as gates: the general gate, templates with varying coefficients, and tall gates.
#include "backend/plonk/layout/templates.h"
#include "circuit/form.h"
#include "fields.h"
#include "forger.h"

// Each result is a * b plus a constant plus multiples of further inputs.
typedef struct {
    uint32_t equations;
    uint32_t terms;
    bool has_product;
    bool varies;
} Family;

static int64_t coefficient(Family family, uint32_t equation, uint32_t term) {
    return 2 + term + (family.varies && term % 2 == 0 ? equation : 0);
}

static Form next_input(Rig *rig, int64_t value) {
    Builder *builder = &rig->builder;
    Wire wire =
        builder_step(builder, (Step){.kind = STEP_INPUT, .input = (uint32_t)rig->inputs.count});
    assert_true(VEC_PUSH(&builder->public_inputs, wire) &&
                VEC_PUSH(&rig->inputs, num_small(value)));
    return form_wire(builder, wire);
}

// Inputs of 1 let a forged coefficient move a result by just the step that forge_pairs takes.
static Rig *family_rig(const Field *field, Family family) {
    Rig *rig = rig_new(field, "%u equations of %u terms", family.equations, family.terms);
    Builder *builder = &rig->builder;
    for (uint32_t i = 0; i < family.equations; i++) {
        int64_t expected = coefficient(family, i, family.terms);
        Form form = form_constant(builder, num_small(expected));
        for (uint32_t k = 0; k < family.terms; k++) {
            form =
                form_add(builder, form, next_input(rig, 1), num_small(coefficient(family, i, k)));
            expected += coefficient(family, i, k);
        }
        if (family.has_product) {
            Form left = next_input(rig, 3);
            form = form_add(builder, form, form_mul(builder, left, next_input(rig, i)), NUM_ONE);
            expected += 3 * (int64_t)i;
        }
        Wire result = builder_wire(builder, form);
        assert_true(VEC_PUSH(&builder->results, result) &&
                    VEC_PUSH(&rig->expected, num_small(expected)));
    }
    rig_lay_out(rig);
    return rig;
}

static void assert_unforgeable(Rig *rig) {
    rig_assert_honest(rig);
    rig_assert(rig, forge_wires(rig) + forge_pairs(rig) == 0, "no forgery passes");
}

static size_t constant_copies(const Rig *rig) {
    size_t count = 0;
    for (size_t i = 0; i < rig->layout.circuit.copies.count; i++) {
        count += rig->layout.circuit.copies.items[i].second.kind == COLUMN_CONSTANT;
    }
    return count;
}

// Constants are placed last, so their copies end the list.
static void assert_constants_matter(Rig *rig) {
    rig->layout.circuit.copies.count -= constant_copies(rig);
    rig_assert(rig, forge_wires(rig) + forge_pairs(rig) > 0, "a loose coefficient can be forged");
}

// Only the general gate needs wires for the partial sums of an equation.
static bool uses_general_gate(const Rig *rig) {
    size_t own_wires = rig->inputs.count + rig->expected.count + rig->builder.constants.count;
    return rig->steps.wire_count > own_wires;
}

static bool looks_at_other_rows(const Rig *rig) {
    bool found = false;
    for (size_t i = 0; i < rig->layout.circuit.cells.count; i++) {
        found = found || rig->layout.circuit.cells.items[i].row != 0;
    }
    return found;
}

TEST(a_rare_equation_uses_the_general_gate) {
    for (uint32_t i = 0; i < 2; i++) {
        Family family = {.equations = 1, .terms = 2 - i, .has_product = i};
        Rig *rig = family_rig(shared_field(state, F_PALLAS), family);
        assert_true(uses_general_gate(rig));
        assert_unforgeable(rig);
        assert_constants_matter(rig);
        rig_free(rig);
    }
}

TEST(a_common_equation_gets_a_gate_of_its_own) {
    for (uint32_t equations = 5; equations <= 7; equations++) {
        Family family = {.equations = equations, .terms = 2, .has_product = true};
        Rig *rig = family_rig(shared_field(state, F_PALLAS), family);
        assert_false(uses_general_gate(rig));
        assert_int_equal(constant_copies(rig), 0);
        assert_unforgeable(rig);
        rig_free(rig);
    }
}

TEST(coefficients_that_vary_are_tied_to_constants) {
    Family family = {.equations = 7, .terms = 4, .varies = true};
    Rig *rig = family_rig(shared_field(state, F_PALLAS), family);
    assert_false(uses_general_gate(rig));
    assert_int_equal(rig->layout.circuit.gates.count, 1);
    assert_unforgeable(rig);
    assert_constants_matter(rig);
    rig_free(rig);
}

TEST(a_long_equation_spans_rows) {
    for (uint32_t i = 0; i < 2; i++) {
        Family family = {
            .equations = 2, .terms = MAX_WITNESS_COLUMNS + 2, .has_product = true, .varies = i};
        Rig *rig = family_rig(shared_field(state, F_PALLAS), family);
        assert_false(uses_general_gate(rig));
        assert_true(looks_at_other_rows(rig));
        assert_unforgeable(rig);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_equation_uses_the_general_gate),
        cmocka_unit_test(a_common_equation_gets_a_gate_of_its_own),
        cmocka_unit_test(coefficients_that_vary_are_tied_to_constants),
        cmocka_unit_test(a_long_equation_spans_rows),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
