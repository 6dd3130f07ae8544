// Range checks and ANDs as lookups. Their running sums are cells that the prover chooses too.
#include "backend/plonk/cells.h"
#include "backend/plonk/layout/geometry.h"
#include "fields.h"
#include "solver.h"
#include "table_copy.h"

// The first input's check is the one under test. More checks make wider chunks.
static Rig *range_rig(const Field *field, uint32_t bits, uint32_t checks) {
    Rig *rig = rig_new(field, "%u checks of %u bits", checks, bits);
    for (uint32_t i = 0; i < checks; i++) {
        rig_input(rig, bits);
    }
    rig_build(rig);
    return rig;
}

static uint32_t chunk_bits(const Rig *rig) {
    size_t entries = VEC_LAST(&rig->layout.fixed_columns[1]).cells.count;
    return (uint32_t)__builtin_ctzl(entries);
}

// Fills the lane of the first input anew. Shifting gives chunks that are all in the table but the
// last; dividing in the field gives chunks of zero. From cell `kept` on, the lane is zero.
static bool accepts_lane(Rig *rig, bool divides, uint32_t kept) {
    NumPool *numbers = &rig->numbers;
    TableCopy *copy = table_copy_new(rig);
    Wire wire = rig->builder.public_inputs.items[0];
    Num value = rig->inputs.items[0];
    const WireColumn *lane = &rig->layout.wire_columns[COLUMN_WITNESS].items[0];
    for (uint32_t row = 0; row < lane->count && lane->items[row].wire_plus_one == wire + 1; row++) {
        uint32_t shift = lane->items[row].shift;
        Num scale = num_invert(numbers, num_power_of_two(numbers, shift), rig->trace.modulus);
        Num sum = divides ? num_mul(numbers, value, scale) : num_shift_right(numbers, value, shift);
        table_copy_set(copy, plonk_cell(COLUMN_WITNESS, 0, (int32_t)row),
                       row < kept ? sum : NUM_ZERO);
    }
    bool accepted = rig_accepts_table(rig, &copy->table);
    table_copy_free(copy);
    return accepted;
}

static bool accepts_somehow(Rig *rig, uint32_t bits, Num value) {
    uint32_t chunks = (bits + chunk_bits(rig) - 1) / chunk_bits(rig);
    rig->inputs.items[0] = num_mod(&rig->numbers, value, rig->trace.modulus);
    rig_assign(rig, (WitnessJob){0});
    return accepts_lane(rig, false, UINT32_MAX) || accepts_lane(rig, true, UINT32_MAX) ||
           accepts_lane(rig, false, chunks) || accepts_lane(rig, false, chunks - 1);
}

static bool accepts_too_much(Rig *rig, uint32_t bits) {
    NumPool *numbers = &rig->numbers;
    uint32_t chunk = chunk_bits(rig);
    uint32_t top = bits / chunk * chunk;
    // Scaled up to a whole chunk, this fraction of the top chunk is 1.
    Num fraction =
        num_invert(numbers, num_power_of_two(numbers, chunk - bits % chunk), rig->trace.modulus);
    fraction = num_mod(numbers, num_shift_left(numbers, fraction, top), rig->trace.modulus);
    return accepts_somehow(rig, bits, num_power_of_two(numbers, bits)) ||
           accepts_somehow(rig, bits, num_small(-1)) ||
           (num_width(fraction) > bits && accepts_somehow(rig, bits, fraction));
}

TEST(a_range_lane_admits_its_range_alone) {
    const uint32_t counts[] = {1, 20, 150};
    const uint32_t widths[] = {2, 3, 4, 5, 6, 7, 8, 9, 13, 31, 32, 63, 64, 65, 127, 253, 254};
    size_t with_partial_top = 0;
    for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(widths); i++) {
        uint32_t bits = widths[i / COUNT_OF(counts)];
        Rig *rig = range_rig(shared_field(state, F_PALLAS), bits, counts[i % COUNT_OF(counts)]);
        rig_assert(rig, accepts_somehow(rig, bits, num_all_ones(&rig->numbers, bits)),
                   "the greatest value passes");
        rig_assert(rig, !accepts_too_much(rig, bits), "no larger value passes");
        with_partial_top += bits % chunk_bits(rig) != 0;
        rig_free(rig);
    }
    assert_true(with_partial_top > COUNT_OF(widths));
}

TEST(a_partial_top_chunk_needs_its_copy) {
    enum { BITS = 13 };
    Rig *rig = range_rig(shared_field(state, F_PALLAS), BITS, 20);
    Circuit *circuit = &rig->layout.circuit;
    size_t kept = 0;
    for (size_t i = 0; i < circuit->copies.count; i++) {
        Copy copy = circuit->copies.items[i];
        if (copy.first.kind != COLUMN_WITNESS || copy.first.column != copy.second.column) {
            circuit->copies.items[kept++] = copy;
        }
    }
    circuit->copies.count = kept;
    assert_true(accepts_too_much(rig, BITS));
    rig_free(rig);
}

TEST(over_a_tiny_prime_no_running_sums_admit_more) {
    const FieldName fields[] = {F_17, F_31, F_37, F_61};
    size_t with_partial_top = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(fields); i++) {
        const Field *field = shared_field(state, fields[i / 2]);
        for (uint32_t bits = 2; bits < field->bits; bits++) {
            Rig *rig = range_rig(field, bits, i % 2 ? 40 : 1);
            Solver solver = solver_new(rig);
            for (uint32_t value = 0; value < solver.modulus; value++) {
                rig->inputs.items[0] = num_small(value);
                rig_assert(rig, solver_finds_proof(&solver, rig) == (value >> bits == 0),
                           "a table exists just for values in range");
            }
            with_partial_top += bits % chunk_bits(rig) != 0;
            solver_free(&solver);
            rig_free(rig);
        }
    }
    assert_true(with_partial_top > 0);
}

static Rig *and_rig(const Field *field, uint32_t bits, size_t count) {
    Rig *rig = rig_new(field, "%zu ANDs of %u bits", count, bits);
    Term first = rig_input(rig, bits);
    for (size_t i = 0; i < count; i++) {
        rig_output(rig, trace_and(&rig->trace, first, rig_input(rig, bits)));
    }
    rig_emit(rig); // lowering would cut the operands into limbs
    rig_lay_out(rig);
    return rig;
}

TEST(over_a_tiny_prime_an_and_lane_has_one_result) {
    enum { ANDS = 3 };
    for (uint32_t bits = 2; bits <= 4; bits++) {
        Rig *rig = and_rig(shared_field(state, F_17), bits, ANDS);
        Solver solver = solver_new(rig);
        for (int64_t pair = 0; pair < 1 << 2 * bits; pair += 2 * bits + 1) {
            int64_t a = pair >> bits;
            rig_set(rig, 0, num_small(a));
            for (size_t i = 0; i < ANDS; i++) {
                int64_t b = (pair + (int64_t)i) % (1 << bits);
                rig_set(rig, i + 1, num_small(b));
                rig_expect(rig, i, num_small(a & b));
            }
            rig_assert_honest(rig);
            rig_assert(rig, !solver_finds_forgery(&solver, rig), "no table has another result");
        }
        solver_free(&solver);
        rig_free(rig);
    }
}

// Otherwise they could spell an operand plus the modulus. The AND table is added last.
TEST(the_chunks_of_an_and_stay_below_the_modulus) {
    const FieldName fields[] = {F_37, F_31_BIT, F_PALLAS};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Field *field = shared_field(state, fields[i]);
        Rig *rig = and_rig(field, field->bits - 1, 200);
        uint32_t chunk = chunk_bits(rig) / 2;
        assert_true(divide_up(field->bits - 1, chunk) * chunk < field->bits);
        rig_free(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_lane_admits_its_range_alone),
        cmocka_unit_test(a_partial_top_chunk_needs_its_copy),
        cmocka_unit_test(over_a_tiny_prime_no_running_sums_admit_more),
        cmocka_unit_test(over_a_tiny_prime_an_and_lane_has_one_result),
        cmocka_unit_test(the_chunks_of_an_and_stay_below_the_modulus),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
