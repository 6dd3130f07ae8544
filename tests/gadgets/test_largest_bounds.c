// Values whose bounds grow a bit at a time past every limit of limbs and residues, on inputs that
// reach those bounds.
#include "fields.h"
#include "forger.h"
#include "trace/modular.h"

enum { INPUTS = 3, CORNERS = 1 << INPUTS, GROWTHS = 9, CASES = 2 * GROWTHS };

// On constants each of these folds, by GMP, to its expected result.
typedef Term Formula(Trace *trace, const Term *inputs, uint32_t growth);

// a * b - c, scaled to have `growth` more bits. Each sign reaches the bound.
static Term grown(Trace *trace, const Term *inputs, uint32_t growth) {
    Term difference = trace_sub(trace, trace_mul(trace, inputs[0], inputs[1]),
                                trace_mul(trace, inputs[2], inputs[2]));
    return trace_mul(trace, difference, num_all_ones(trace->numbers, growth + 1));
}

static Term slice(Trace *trace, const Term *inputs, uint32_t growth) {
    return trace_bits(trace, grown(trace, inputs, growth), trace_capacity(trace) - 3, 9);
}

static Term sign(Trace *trace, const Term *inputs, uint32_t growth) {
    return trace_less(trace, grown(trace, inputs, growth), inputs[0]);
}

static Term zero_test(Trace *trace, const Term *inputs, uint32_t growth) {
    return trace_equal(trace, grown(trace, inputs, growth), inputs[0]);
}

static void assert_exact(Rig *rig, Formula *formula, uint32_t bits, uint32_t growth) {
    Term inputs[INPUTS];
    for (size_t i = 0; i < INPUTS; i++) {
        inputs[i] = rig_input(rig, bits);
    }
    rig_output(rig, formula(&rig->trace, inputs, growth));
    rig_build(rig);
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        for (size_t i = 0; i < INPUTS; i++) {
            inputs[i] = num_all_ones(&rig->numbers, corner >> i & 1 ? bits : 0);
            rig_set(rig, i, inputs[i]);
        }
        rig_expect(rig, 0, formula(&rig->trace, inputs, growth));
        rig_assert_honest(rig);
    }
}

TEST(limbs_hold_values_on_both_sides_of_the_capacity) {
    const FieldName fields[] = {F_61, F_257, F_31_BIT, F_PALLAS};
    Formula *const formulas[] = {slice, sign, zero_test};
    for (size_t f = 0; f < COUNT_OF(fields); f++) {
        const Field *field = shared_field(state, fields[f]);
        uint32_t capacity = field->bits - 1;
        // Products start just below the capacity, or just below twice that.
        const uint32_t widths[] = {capacity / 2 - (capacity > 8 ? 3 : 1), capacity - 2};
        for (uint32_t i = 0; i < CASES * COUNT_OF(formulas); i++) {
            Rig *rig = rig_new(field, "limbs, case %u", i);
            assert_exact(rig, formulas[i / CASES], widths[i % 2], i / 2 % GROWTHS);
            rig_assert(rig, forge_wires(rig) == 0, "no forged wire passes");
            rig_free(rig);
        }
    }
}

static Num modulus_of(Trace *trace, uint32_t growth) {
    // The first is dense and the second sparse, and limbs suit them differently.
    Num power = num_power_of_two(trace->numbers, trace_capacity(trace) + 1);
    return growth % 2 ? num_div(trace->numbers, power, num_small(3))
                      : num_sub(trace->numbers, power, num_small(19));
}

// Doubling a sum never reduces it until it must, so its columns pass through every width.
static Term doubled_residue(Trace *trace, const Term *inputs, uint32_t growth) {
    Num modulus = modulus_of(trace, growth);
    Term sum = trace_mod_mul(trace, inputs[0], inputs[1], modulus);
    sum = trace_mod_sub(trace, sum, inputs[2], modulus);
    for (uint32_t i = 0; i < growth / 2; i++) {
        sum = trace_mod_add(trace, trace_mod_mul(trace, sum, num_small(2), modulus), inputs[2],
                            modulus);
    }
    return sum;
}

// By an input nothing is reduced early, so these columns outgrow the field.
static Term scaled_by_an_input(Trace *trace, const Term *inputs, uint32_t growth) {
    Term product = trace_mul(trace, inputs[0], inputs[1]);
    for (uint32_t i = 0; i < growth; i++) {
        product = trace_add(trace, trace_mul(trace, product, num_small(2)), inputs[0]);
    }
    return trace_mod_reduce(trace, product, trace_add(trace, inputs[2], NUM_ONE));
}

TEST(residues_hold_columns_of_every_width) {
    const FieldName fields[] = {F_31_BIT, F_64_BIT, F_PALLAS};
    Formula *const formulas[] = {doubled_residue, scaled_by_an_input};
    for (size_t i = 0; i < COUNT_OF(fields) * COUNT_OF(formulas); i++) {
        const Field *field = shared_field(state, fields[i / 2]);
        uint32_t most = i % 2 ? field->bits : field->bits * 3 / 2;
        for (uint32_t growth = 0; growth < most; growth++) {
            Rig *rig = rig_new(field, "residues, formula %zu, growth %u", i % 2, growth);
            assert_exact(rig, formulas[i % 2], field->bits, growth);
            rig_assert(rig, forge_residues(rig, 2 * field->bits, field->bits) == 0,
                       "no forged residue passes");
            rig_free(rig);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_hold_values_on_both_sides_of_the_capacity),
        cmocka_unit_test(residues_hold_columns_of_every_width),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
