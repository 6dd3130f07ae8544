// A compiled program's table with one wrong cell, which only one kind of constraint can notice.
#include "halo2/proving.h"

static int open_program(void **state) {
    Compiled *compiled = malloc(sizeof *compiled);
    REQUIRE(compiled);
    compiled_open(compiled, "kinds");
    *state = compiled;
    return 0;
}

static int close_program(void **state) {
    compiled_close(*state);
    free(*state);
    return 0;
}

static bool satisfies(const Circuit *circuit, const Table *table) {
    return plonk_check(1, circuit, table, NOWHERE, &(Diag){0});
}

// Flips a bit of some cell, so that the table fails `strict` but satisfies `lenient`.
static Scalar *spoil(const Compiled *compiled, uint32_t kind, const Circuit *strict,
                     const Circuit *lenient) {
    for (uint32_t row = 0; row < compiled->table.rows; row++) {
        for (uint32_t column = 0; column < compiled->table.columns[kind]; column++) {
            Scalar *cell = compiled_cell(compiled, plonk_cell(kind, column, (int32_t)row));
            cell->limbs[1] ^= 1;
            if (satisfies(lenient, &compiled->table) && !satisfies(strict, &compiled->table)) {
                return cell;
            }
            cell->limbs[1] ^= 1;
        }
    }
    fail_msg("no cell tells the circuits apart");
    abort();
}

static void expect_no_forgery(const Compiled *compiled, uint32_t kind, const Circuit *strict,
                              const Circuit *lenient) {
    Halo2Key *key = make_key(strict, &compiled->table, true);
    assert_true(convinces(key, key, strict, &compiled->table));
    Scalar *cell = spoil(compiled, kind, strict, lenient);
    assert_false(convinces(key, key, strict, &compiled->table));
    assert_false(halo2_mock(strict, &compiled->table, &(Diag){0}));
    assert_true(halo2_mock(lenient, &compiled->table, &(Diag){0}));
    cell->limbs[1] ^= 1;
    halo2_key_free(key);
}

// Most cells are copied, and a copy would notice the change first.
static Circuit without_copies(const Compiled *compiled) {
    Circuit circuit = compiled->circuit;
    circuit.copies.count = 0;
    return circuit;
}

static void a_gate_holds(void **state) {
    const Circuit strict = without_copies(*state);
    Circuit lenient = strict;
    lenient.gates.count = 0;
    expect_no_forgery(*state, COLUMN_WITNESS, &strict, &lenient);
}

static void a_copy_holds(void **state) {
    const Compiled *compiled = *state;
    Circuit lenient = without_copies(compiled);
    lenient.gates.count = 0;
    Circuit strict = lenient;
    strict.copies.count = compiled->circuit.copies.count;
    expect_no_forgery(compiled, COLUMN_WITNESS, &strict, &lenient);
}

static void a_public_value_holds(void **state) {
    const Compiled *compiled = *state;
    const Circuit lenient = without_copies(compiled);
    expect_no_forgery(compiled, COLUMN_PUBLIC, &compiled->circuit, &lenient);
}

// A range's table is one column wide, that of an array two, and that of AND three.
static void expect_lookup_holds(const Compiled *compiled, uint32_t width) {
    const Circuit strict = without_copies(compiled);
    Circuit lenient = strict;
    LookupGate others[16];
    REQUIRE(strict.lookup_gates.count <= COUNT_OF(others));
    lenient.lookup_gates.items = others;
    lenient.lookup_gates.count = 0;
    for (size_t i = 0; i < strict.lookup_gates.count; i++) {
        const LookupGate gate = strict.lookup_gates.items[i];
        if (strict.lookups.items[gate.lookups.first].inputs.count != width) {
            others[lenient.lookup_gates.count++] = gate;
        }
    }
    expect_no_forgery(compiled, COLUMN_WITNESS, &strict, &lenient);
}

static void a_range_holds(void **state) {
    expect_lookup_holds(*state, 1);
}

static void a_table_holds(void **state) {
    expect_lookup_holds(*state, 2);
}

static void an_and_holds(void **state) {
    expect_lookup_holds(*state, 3);
}

// The prover switches a gate off on one row. That proof is good for its own key, and only for that.
static void a_selector_cannot_be_switched_off(void **state) {
    const Compiled *compiled = *state;
    const Circuit *circuit = &compiled->circuit;
    Halo2Key *verifier = make_key(circuit, &compiled->table, false);
    Scalar *cell =
        compiled_cell(compiled, plonk_cell(COLUMN_SELECTOR, circuit->gates.items[0].selector, 0));
    while (!cell->limbs[0]) {
        cell++;
    }
    const Scalar on = *cell;
    *cell = (Scalar){0};
    Halo2Key *prover = make_key(circuit, &compiled->table, true);
    assert_true(convinces(prover, prover, circuit, &compiled->table));
    assert_false(convinces(prover, verifier, circuit, &compiled->table));
    *cell = on;
    halo2_key_free(prover);
    halo2_key_free(verifier);
}

static void lookups_keep_the_degree_low(void **state) {
    const Compiled *compiled = *state;
    Circuit circuit = compiled->circuit;
    circuit.gates.count = 0;
    Translation translation = {0};
    assert_true(translate(&translation, &circuit, &compiled->table, &(Diag){0}));
    assert_int_equal(translation.circuit.degree, 5);
    translation_free(&translation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_holds),
        cmocka_unit_test(a_copy_holds),
        cmocka_unit_test(a_public_value_holds),
        cmocka_unit_test(a_range_holds),
        cmocka_unit_test(a_table_holds),
        cmocka_unit_test(an_and_holds),
        cmocka_unit_test(a_selector_cannot_be_switched_off),
        cmocka_unit_test(lookups_keep_the_degree_low),
    };
    return cmocka_run_group_tests(tests, open_program, close_program);
}
