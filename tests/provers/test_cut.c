// Cuts random circuits, and finds each constraint again by a serial number that it carries.
#include "backend/plonk/parts/cut.h"
#include "circuit/exposure.h"
#include "circuit/form.h"
#include "testing.h"
#include "trace/advice.h"

enum { WIRES = 40, CONSTRAINTS = 30, PROVERS = 3, FIRST_SERIAL = 1000, ROUNDS = 300 };

typedef struct {
    Diag diag;
    NumPool numbers;
    Steps steps;
    Builder builder;
    uint64_t seed;
    uint64_t reads[CONSTRAINTS]; // a bit per wire
    uint64_t constants;
    uint64_t public_wires;
} Sample;

static void sample_init(Sample *sample, uint64_t seed) {
    *sample = (Sample){.seed = seed};
    num_pool_init(&sample->numbers, &sample->diag);
    builder_init(&sample->builder, &sample->numbers, num_small(2147483647), &sample->steps);
    for (uint32_t i = 0; i < 2 * PROVERS; i++) {
        assert_true(VEC_PUSH(&sample->builder.regions,
                             (TraceRegion){i % 2 * 3, i == 1 ? ANY_PROVER : i / 2}));
    }
}

static void sample_free(Sample *sample) {
    assert_true(diag_ok(&sample->diag));
    builder_free(&sample->builder);
    steps_free(&sample->steps);
    num_pool_free(&sample->numbers);
}

static Wire add_input(Builder *builder, uint32_t index) {
    return builder_step(builder, (Step){.kind = STEP_INPUT, .input = index});
}

static Wire pick_wire(Sample *sample, uint64_t *set) {
    Wire wire = random_below(&sample->seed, WIRES);
    *set |= UINT64_C(1) << wire;
    return wire;
}

static void add_wires(Sample *sample) {
    Builder *builder = &sample->builder;
    for (Wire wire = 0; wire < WIRES; wire++) {
        uint32_t kind = random_below(&sample->seed, 6);
        builder->region = random_below(&sample->seed, 2 * PROVERS);
        if (kind == 0) {
            sample->constants |= UINT64_C(1) << builder_constant(builder, num_small(wire));
        } else if (kind == 1 && wire) {
            Form whole = form_wire(builder, random_below(&sample->seed, wire));
            builder_step(builder, (Step){.kind = STEP_SPLIT, .part_count = 1, .source = whole});
        } else {
            add_input(builder, wire);
        }
    }
}

static void add_gate(Sample *sample, uint32_t serial, uint64_t *reads) {
    Builder *builder = &sample->builder;
    for (uint32_t i = 0; i <= serial % 2; i++) {
        Form zero = form_plus_constant(builder, form_wire(builder, pick_wire(sample, reads)),
                                       num_small(serial));
        if (random_below(&sample->seed, 2)) {
            zero.left = form_wire(builder, pick_wire(sample, reads)).rest;
            zero.right = form_wire(builder, pick_wire(sample, reads)).rest;
        }
        builder_equation(builder, zero);
    }
    builder->region = serial % (2 * PROVERS);
    builder_end_gate(builder);
}

// A table check has no room for a serial number, so there is only one: the first constraint.
static void add_constraint(Sample *sample, uint32_t index) {
    Builder *builder = &sample->builder;
    uint64_t *reads = &sample->reads[index];
    uint32_t serial = FIRST_SERIAL + index;
    uint32_t kind = index ? random_below(&sample->seed, 5) : UINT32_MAX;
    if (kind < 2) {
        add_gate(sample, serial, reads);
        return;
    }
    Wire wire = pick_wire(sample, reads);
    if (kind == 2) {
        builder_range(builder, wire, serial);
    } else if (kind == 3) {
        BUILDER_PUSH(builder, &builder->fixed, (Fixed){wire, num_small(serial)});
    } else if (kind == 4) {
        Wire other = pick_wire(sample, reads);
        BUILDER_PUSH(builder, &builder->ands,
                     (AndCheck){wire, other, pick_wire(sample, reads), serial});
    } else {
        BUILDER_PUSH(builder, &builder->table_checks, (TableCheck){wire, pick_wire(sample, reads)});
    }
}

static void add_circuit(Sample *sample, bool public_results) {
    Builder *builder = &sample->builder;
    uint64_t results = 0;
    add_wires(sample);
    for (uint32_t i = 0; i < CONSTRAINTS; i++) {
        add_constraint(sample, i);
    }
    for (uint32_t i = 0; i < 3; i++) {
        BUILDER_PUSH(builder, &builder->public_inputs, pick_wire(sample, &sample->public_wires));
        BUILDER_PUSH(builder, &builder->results, pick_wire(sample, &results));
    }
    sample->public_wires |= public_results ? results : 0;
}

typedef struct {
    uint32_t copies[CONSTRAINTS]; // in all parts so far
    uint64_t reads;               // of the current part
    uint64_t constants;           // that it fixes
} Census;

static void count_serial(Census *census, const Sample *sample, int64_t serial) {
    assert_in_range(serial, FIRST_SERIAL, FIRST_SERIAL + CONSTRAINTS - 1);
    census->copies[serial - FIRST_SERIAL]++;
    census->reads |= sample->reads[serial - FIRST_SERIAL];
}

static void count_part(Census *census, const Sample *sample) {
    const Builder *part = &sample->builder;
    census->reads = census->constants = 0;
    for (uint32_t gate = 0, first = 0; gate < part->gate_ends.count;
         first = part->gate_ends.items[gate++]) {
        int64_t serial = num_small_value(part->equations.items[first].rest->constant);
        assert_int_equal(part->gate_ends.items[gate] - first, 1 + serial % 2);
        assert_int_equal(builder_gate_region(part, gate), serial % (2 * (int64_t)PROVERS));
        count_serial(census, sample, serial);
    }
    for (size_t i = 0; i < part->ranges.count; i++) {
        count_serial(census, sample, part->ranges.items[i].bits);
    }
    for (size_t i = 0; i < part->ands.count; i++) {
        count_serial(census, sample, part->ands.items[i].bits);
    }
    for (size_t i = 0; i < part->table_checks.count; i++) {
        count_serial(census, sample, FIRST_SERIAL);
    }
    for (size_t i = 0; i < part->fixed.count; i++) {
        Fixed fixed = part->fixed.items[i];
        if (num_is(fixed.value, fixed.wire)) {
            census->constants |= UINT64_C(1) << fixed.wire;
        } else {
            count_serial(census, sample, num_small_value(fixed.value));
        }
    }
}

// Returns the wires that the constraints of several parts read.
static uint64_t check_parts(Sample *sample, Cut *cut) {
    Census census = {0};
    uint64_t once = 0;
    uint64_t twice = 0;
    for (uint32_t prover = 0; prover < PROVERS; prover++) {
        assert_true(cut_select(cut, prover));
        count_part(&census, sample);
        assert_int_equal(census.constants,
                         sample->constants & (census.reads | sample->public_wires));
        twice |= once & census.reads;
        once |= census.reads;
    }
    for (uint32_t i = 0; i < CONSTRAINTS; i++) {
        assert_int_equal(census.copies[i], 1);
    }
    return twice;
}

TEST(the_parts_are_exactly_the_whole) {
    size_t total_shared = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Sample sample;
        Cut cut;
        sample_init(&sample, seed);
        add_circuit(&sample, seed % 2);
        assert_int_equal(provers_count(&sample.builder), PROVERS);
        assert_true(cut_init(&cut, &sample.builder, seed % 2, NULL));
        uint64_t shared = 0;
        for (size_t i = 0; i < cut.shared.count; i++) {
            shared += UINT64_C(1) << cut.shared.items[i];
        }
        assert_int_equal(shared,
                         check_parts(&sample, &cut) & ~sample.constants & ~sample.public_wires);
        total_shared += cut.shared.count;
        cut_free(&cut);
        sample_free(&sample);
    }
    assert_true(total_shared > ROUNDS);
}

static Wire add_advice(Builder *builder, AdviceKind kind, Wire argument) {
    builder_step(builder, (Step){.kind = STEP_ARGUMENT, .source = form_wire(builder, argument)});
    uint32_t number = builder_step(builder, (Step){.kind = STEP_ADVICE, .advice_kind = kind});
    uint32_t index = (uint32_t)builder->steps->widths.count;
    BUILDER_PUSH(builder, &builder->steps->widths, number);
    return builder_step(builder, (Step){.kind = STEP_PICK, .first_width = index});
}

static bool is_exposed(Sample *sample, Wire wire) {
    const bool is_private[] = {false, true};
    Exposure exposure;
    assert_true(
        exposure_find(&exposure, &sample->builder, is_private, NULL, &(WireList){&wire, 1, 1}));
    assert_int_equal(exposure.input, exposure.wires);
    return exposure.wires;
}

TEST(secrets_are_followed_through_products_advice_and_memory) {
    Sample sample;
    sample_init(&sample, 0);
    Builder *builder = &sample.builder;
    Wire known = add_input(builder, 0);
    Wire secret = add_input(builder, 1);
    Form factor = form_wire(builder, known);
    assert_false(is_exposed(&sample, builder_wire(builder, form_mul(builder, factor, factor))));
    assert_true(is_exposed(
        &sample, builder_wire(builder, form_mul(builder, factor, form_wire(builder, secret)))));
    assert_true(is_exposed(&sample, add_advice(builder, ADVICE_COPY, secret)));
    assert_false(is_exposed(&sample, add_advice(builder, ADVICE_COPY, known)));
    assert_false(is_exposed(&sample, add_advice(builder, ADVICE_ACCESS, known)));
    add_advice(builder, ADVICE_ACCESS, secret);
    assert_true(is_exposed(&sample, add_advice(builder, ADVICE_ACCESS, known)));
    sample_free(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_are_exactly_the_whole),
        cmocka_unit_test(secrets_are_followed_through_products_advice_and_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
