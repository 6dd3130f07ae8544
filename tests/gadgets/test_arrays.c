// Arrays with unknown indices, in each of their forms, against an array in C.
#include "fields.h"
#include "forger.h"
#include "operations.h"
#include "sabotage.h"

// A polynomial and blanks are chosen without lookups.
typedef enum { MULTIPLEXERS, POLYNOMIAL, TABLE, ARGUMENT, LOOKUP, CHAIN, BLANKS, NAMED } ArrayForm;

enum { HOT_INDICES = 4, STORE_EVERY = 3 };

typedef struct {
    ArrayForm form; // that lowering should choose
    FieldName field;
    uint32_t index_bits;
    uint32_t value_bits;
    uint32_t filled; // elements that start as constants
    uint32_t accesses;
} Scenario;

static bool is_store(Scenario scenario, uint32_t access) {
    return scenario.form != TABLE && scenario.form != LOOKUP && scenario.form != POLYNOMIAL &&
           access % STORE_EVERY != STORE_EVERY - 1;
}

static Num first_value(Rig *rig, Scenario scenario, uint64_t index) {
    return index < scenario.filled ? random_word(&rig->numbers, &index, scenario.value_bits)
                                   : NUM_ZERO;
}

// The ports are an index for each access, and after a store's index its value.
static Rig *array_rig(void **state, Scenario scenario) {
    Rig *rig = rig_new(shared_field(state, scenario.field), "form %d, %u accesses of %u bits",
                       scenario.form, scenario.accesses, scenario.value_bits);
    Trace *trace = &rig->trace;
    trace->has_provers = scenario.form == ARGUMENT && scenario.field == F_PALLAS;
    trace->has_lookups =
        scenario.form != POLYNOMIAL && scenario.form != LOOKUP && scenario.form != BLANKS;
    Term array = trace_array(trace);
    for (uint32_t i = 0; i < scenario.filled; i++) {
        array = trace_store(trace, array, num_small(i), first_value(rig, scenario, i));
    }
    for (uint32_t i = 0; i < scenario.accesses; i++) {
        Term index = rig_input(rig, scenario.index_bits);
        if (is_store(scenario, i)) {
            array = trace_store(trace, array, index, rig_input(rig, scenario.value_bits));
        } else {
            rig_output(rig, trace_load(trace, array, index));
        }
    }
    return rig;
}

// Few indices, so that accesses meet.
static void set_accesses(Rig *rig, Scenario scenario, uint64_t seed) {
    Num indices[HOT_INDICES];
    Num contents[HOT_INDICES];
    for (size_t i = 0; i < HOT_INDICES; i++) {
        indices[i] = random_word(&rig->numbers, &seed, scenario.index_bits);
        contents[i] = first_value(rig, scenario, num_low_u64(indices[i]));
    }
    for (size_t i = 0, input = 0, output = 0; i < scenario.accesses; i++) {
        uint32_t hot = random_below(&seed, HOT_INDICES);
        rig_set(rig, input++, indices[hot]);
        if (!is_store(scenario, (uint32_t)i)) {
            rig_expect(rig, output++, contents[hot]);
            continue;
        }
        Num value = random_word(&rig->numbers, &seed, scenario.value_bits);
        rig_set(rig, input++, value);
        for (size_t k = 0; k < HOT_INDICES; k++) {
            contents[k] = num_equal(indices[k], indices[hot]) ? value : contents[k];
        }
    }
}

static ArrayForm chosen_form(const Rig *rig) {
    uint32_t kinds = 0;
    for (size_t i = 0; i < rig->steps.count; i++) {
        const Step *step = &rig->steps.items[i];
        kinds |= step->kind == STEP_ADVICE ? 1U << step->advice_kind : 0;
    }
    bool has_lookups = rig->trace.has_lookups;
    if (kinds >> ADVICE_GAPS & 1) {
        return NAMED;
    }
    if (kinds >> ADVICE_CHAIN & 1) {
        return has_lookups ? CHAIN : BLANKS;
    }
    if (kinds >> ADVICE_ACCESS & 1) {
        return kinds >> ADVICE_COUNT & 1 ? LOOKUP : ARGUMENT;
    }
    if (rig->builder.table_checks.count) {
        return TABLE;
    }
    return has_lookups ? MULTIPLEXERS : POLYNOMIAL;
}

static Rig *built_rig(void **state, Scenario scenario) {
    Rig *rig = array_rig(state, scenario);
    rig_build(rig);
    rig_assert(rig, chosen_form(rig) == scenario.form, "the array takes the form under test");
    return rig;
}

static void assert_honest_runs(void **state, const Scenario *scenarios, size_t count,
                               uint64_t runs) {
    for (size_t i = 0; i < count; i++) {
        Rig *rig = built_rig(state, scenarios[i]);
        for (uint64_t seed = 0; seed < runs; seed++) {
            set_accesses(rig, scenarios[i], seed);
            rig_assert_honest(rig);
        }
        rig_free(rig);
    }
}

TEST(loads_give_what_was_stored) {
    enum { RUNS = 12 };
    const Scenario scenarios[] = {
        {MULTIPLEXERS, F_PALLAS, 1, 1, 0, 9},   {MULTIPLEXERS, F_PALLAS, 3, 32, 5, 12},
        {MULTIPLEXERS, F_PALLAS, 2, 300, 4, 9}, {MULTIPLEXERS, F_17, 2, 8, 2, 9},
        {TABLE, F_PALLAS, 8, 8, 256, 20},       {TABLE, F_PALLAS, 6, 254, 40, 9},
        {TABLE, F_31_BIT, 7, 16, 128, 9},       {ARGUMENT, F_PALLAS, 30, 1, 0, 3},
        {ARGUMENT, F_PALLAS, 10, 64, 7, 150},   {ARGUMENT, F_PALLAS, 24, 256, 2, 21},
        {ARGUMENT, F_64_BIT, 16, 64, 3, 30},    {ARGUMENT, F_257, 12, 8, 1, 9}};
    assert_honest_runs(state, scenarios, COUNT_OF(scenarios), RUNS);
}

// test_memory_tally.c has the forgeries.
TEST(large_arrays_give_what_was_stored) {
    enum { RUNS = 3 };
    const Scenario scenarios[] = {
        {POLYNOMIAL, F_PALLAS, 7, 32, 100, 5}, {POLYNOMIAL, F_PALLAS, 6, 254, 64, 3},
        {POLYNOMIAL, F_257, 6, 8, 64, 3},      {LOOKUP, F_PALLAS, 8, 2, 256, 400},
        {CHAIN, F_PALLAS, 8, 64, 200, 300},    {CHAIN, F_PALLAS, 6, 300, 64, 150},
        {BLANKS, F_PALLAS, 6, 32, 50, 90},     {BLANKS, F_PALLAS, 6, 300, 64, 21},
        {NAMED, F_PALLAS, 30, 16, 900, 150},   {ARGUMENT, F_64_BIT, 8, 16, 200, 150}};
    assert_honest_runs(state, scenarios, COUNT_OF(scenarios), RUNS);
}

TEST(no_load_can_be_forged) {
    enum { RUNS = 4 };
    const Scenario scenarios[] = {{MULTIPLEXERS, F_PALLAS, 2, 8, 2, 6},
                                  {TABLE, F_PALLAS, 5, 8, 32, 4},
                                  {ARGUMENT, F_PALLAS, 24, 8, 1, 9},
                                  {ARGUMENT, F_31_BIT, 24, 8, 0, 6}};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        Rig *rig = built_rig(state, scenarios[i]);
        for (uint64_t seed = 0; seed < RUNS; seed++) {
            set_accesses(rig, scenarios[i], seed);
            rig_assert(rig, forge_wires(rig) + forge_advice(rig) == 0, "no forgery passes");
        }
        rig_free(rig);
    }
}

TEST(a_table_without_its_lookup_can_be_forged) {
    const Scenario scenario = {TABLE, F_PALLAS, 5, 8, 32, 4};
    Rig *rig = array_rig(state, scenario);
    assert_true(build_without(rig, DROP_TABLE_CHECK, 0));
    set_accesses(rig, scenario, 0);
    assert_true(forge_wires(rig) > 0);
    rig_free(rig);
}

// Tables lie end to end, so only its range keeps an index from the next array's entries.
TEST(an_index_cannot_reach_the_next_table) {
    enum { BITS = 5, SIZE = 1 << BITS, LOADS = 4 };
    Rig *rig = rig_new(shared_field(state, F_PALLAS), "two tables");
    for (int64_t table = 0; table < 2; table++) {
        Term array = trace_array(&rig->trace);
        for (int64_t i = 0; i < SIZE; i++) {
            array = trace_store(&rig->trace, array, num_small(i), num_small(100 * table + i));
        }
        for (int64_t i = 0; i < LOADS; i++) {
            size_t port = rig->input_ports.count;
            rig_output(rig, trace_load(&rig->trace, array, rig_input(rig, BITS)));
            rig_set(rig, port, num_small(SIZE - 1 - i));
            rig_expect(rig, port, num_small(100 * table + SIZE - 1 - i));
        }
    }
    rig_build(rig);
    assert_int_equal(rig->steps.table.count, 2 * SIZE);
    rig_assert_honest(rig);
    rig_set(rig, 0, num_small(SIZE));
    rig->must_fail = true;
    assert_int_equal(forge_wires(rig), 0);
    rig_free(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loads_give_what_was_stored),
        cmocka_unit_test(large_arrays_give_what_was_stored),
        cmocka_unit_test(no_load_can_be_forged),
        cmocka_unit_test(a_table_without_its_lookup_can_be_forged),
        cmocka_unit_test(an_index_cannot_reach_the_next_table),
    };
    return cmocka_run_group_tests(tests, fields_setup, fields_teardown);
}
