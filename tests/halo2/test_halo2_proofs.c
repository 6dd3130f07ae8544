// What a proof is bound to, and what the functions refuse.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "halo2/footprint.h"
#include "halo2/proving.h"

typedef struct {
    Sample sample;
    Halo2Key *key;
    Statement statement;
    Text proof;
} Proved;

static void proved_open(Proved *proved, const char *field) {
    sample_open(&proved->sample, field);
    proved->key = make_key(&proved->sample.circuit, &proved->sample.table, true);
    proved->statement = statement_read(&proved->sample.circuit, &proved->sample.table);
    proved->proof = make_proof(proved->key, &proved->sample.table);
}

static void proved_close(Proved *proved) {
    text_free(&proved->proof);
    statement_free(&proved->statement);
    halo2_key_free(proved->key);
    sample_close(&proved->sample);
}

static bool holds(const Proved *proved) {
    return verifies(proved->key, &proved->statement, &proved->proof);
}

TEST(each_field_proves_on_its_own_curve) {
    Proved pallas;
    Proved vesta;
    proved_open(&pallas, "pallas");
    proved_open(&vesta, "vesta");
    assert_true(holds(&pallas) && holds(&vesta));
    assert_false(verifies(vesta.key, &pallas.statement, &pallas.proof));
    Diag diag = {0};
    assert_false(halo2_prove(vesta.key, &pallas.sample.table, NO_CONTEXT, &pallas.proof, &diag));
    expect_diag(&diag, ASSIGNER_BAD_INPUT, "different fields");
    proved_close(&pallas);
    proved_close(&vesta);
}

TEST(another_field_is_sent_to_the_r1cs) {
    Sample sample;
    sample_open(&sample, "bn254");
    Diag diag = {0};
    assert_false(halo2_is_available(sample.field, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "pallas and vesta, not over bn254");
    diag = (Diag){0};
    assert_null(halo2_key_make(&sample.circuit, &sample.table, false, NULL, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "R1CS");
    sample_close(&sample);
}

TEST(a_verifiers_key_needs_no_witness_and_cannot_prove) {
    Proved proved;
    proved_open(&proved, "pallas");
    for (uint32_t row = 0; row < SAMPLE_PADDED_ROWS; row++) {
        sample_set(&proved.sample, COLUMN_WITNESS, 0, row, 0);
        sample_set(&proved.sample, COLUMN_PUBLIC, 0, row, 0);
    }
    Halo2Key *key = make_key(&proved.sample.circuit, &proved.sample.table, false);
    assert_true(verifies(key, &proved.statement, &proved.proof));
    Diag diag = {0};
    assert_false(halo2_prove(key, &proved.sample.table, NO_CONTEXT, &proved.proof, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "only to verify");
    halo2_key_free(key);
    proved_close(&proved);
}

TEST(every_word_of_a_proof_counts) {
    Proved proved;
    proved_open(&proved, "pallas");
    const size_t size = proved.proof.count;
    for (size_t word = 0; word < size / 32; word++) {
        char *byte = &proved.proof.items[word * 32 + word % 32];
        *byte ^= 1;
        assert_false(holds(&proved));
        *byte ^= 1;
    }
    text_append(&proved.proof, (char[32]){0}, 32);
    const size_t sizes[] = {0, 1, size - 32, size - 1, size + 1, size + 32, size};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        proved.proof.count = sizes[i];
        assert_int_equal(holds(&proved), sizes[i] == size);
    }
    memset(proved.proof.items, 0, size);
    assert_false(holds(&proved));
    proved_close(&proved);
}

TEST(public_columns_must_be_exact) {
    Proved proved;
    proved_open(&proved, "pallas");
    PublicColumn *column = &proved.statement.columns[0];
    for (size_t count = 0; count <= SAMPLE_PADDED_ROWS; count++) {
        column->count = count;
        assert_int_equal(holds(&proved), count == 1);
    }
    column->count = 1;
    for (size_t count = 0; count <= 2; count++) {
        proved.statement.count = count;
        assert_int_equal(holds(&proved), count == 1);
    }
    proved.statement.count = 1;
    // The true value, 1, plus the modulus.
    mpz_export((Limb *)column->elements, NULL, -1, sizeof(Limb), 0, 0,
               proved.sample.field->modulus);
    ((Limb *)column->elements)[0]++;
    assert_false(holds(&proved));
    proved_close(&proved);
}

TEST(a_proof_is_bound_to_its_context) {
    static const char text[] = "\0more than sixteen bytes";
    const Halo2Context contexts[] = {{text, sizeof text - 1},
                                     {text, sizeof text},
                                     {text + 1, sizeof text - 2},
                                     {"\0more than sixteen bytez", sizeof text - 1},
                                     NO_CONTEXT};
    Proved proved;
    proved_open(&proved, "pallas");
    Diag diag = {0};
    proved.proof.count = 0;
    assert_true(halo2_prove(proved.key, &proved.sample.table, contexts[0], &proved.proof, &diag));
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        diag = (Diag){0};
        assert_int_equal(halo2_verify(proved.key, proved.statement.columns, 1, contexts[i],
                                      proved.proof.items, proved.proof.count, &diag),
                         i == 0);
    }
    proved_close(&proved);
}

TEST(a_table_of_another_size_is_refused) {
    Proved proved;
    proved_open(&proved, "pallas");
    Table tables[] = {proved.sample.table, proved.sample.table};
    tables[0].rows--;
    tables[1].columns[COLUMN_WITNESS]--;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Diag diag = {0};
        assert_false(halo2_prove(proved.key, &tables[i], NO_CONTEXT, &proved.proof, &diag));
        expect_diag(&diag, ASSIGNER_BAD_INPUT, "other rows or columns");
    }
    assert_true(holds(&proved));
    proved_close(&proved);
}

static void *prove_and_verify(void *context) {
    const Proved *proved = context;
    Diag diag = {0};
    Text proof = {0};
    const bool ok = halo2_prove(proved->key, &proved->sample.table, NO_CONTEXT, &proof, &diag) &&
                    halo2_verify(proved->key, proved->statement.columns, 1, NO_CONTEXT, proof.items,
                                 proof.count, &diag);
    text_free(&proof);
    return ok ? context : NULL;
}

TEST(threads_share_a_key) {
    Proved proved;
    proved_open(&proved, "pallas");
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        REQUIRE(pthread_create(&threads[i], NULL, prove_and_verify, &proved) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_non_null(result);
    }
    proved_close(&proved);
}

static atomic_uint started_threads;

static void count_thread(void) {
    started_threads++;
}

TEST(each_call_starts_its_own_threads_and_no_more_than_asked) {
    const Bridge *bridge = bridge_open(&(Diag){0});
    REQUIRE(bridge);
    const unsigned wishes[] = {2, 1, UINT32_MAX, 1};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        Text parameters = {0};
        const BridgeCall call = {wishes[i], &parameters, text_append, count_thread};
        started_threads = 0;
        assert_int_equal(bridge->make_parameters(&call, BRIDGE_PALLAS, 3), BRIDGE_DONE);
        assert_in_range(started_threads, 1, wishes[i]);
        assert_in_range(started_threads, 1, sysconf(_SC_NPROCESSORS_ONLN));
        text_free(&parameters);
    }
}

TEST(memory_that_cannot_be_had_is_an_error) {
    Diag diag = {0};
    assert_true(footprint_fits(1e6, 0, "proving", &diag));
    assert_false(footprint_fits(1e30, 0, "proving", &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "out of memory: proving needs");
}

// The bridge panics on a node that names no column.
TEST(a_panic_becomes_a_status) {
    Sample sample;
    sample_open(&sample, "pallas");
    Diag diag = {0};
    Translation translation = {0};
    const Bridge *bridge = bridge_open(&diag);
    REQUIRE(bridge && translate(&translation, &sample.circuit, &sample.table, &diag));
    translation.circuit.advice_columns = 0;
    Text reason = {0};
    const BridgeCall call = bridge_call(0, &reason);
    FILE *printed = tmpfile();
    const int errors = dup(STDERR_FILENO);
    REQUIRE(printed && errors >= 0 && dup2(fileno(printed), STDERR_FILENO) >= 0);
    const BridgeStatus status =
        (bridge->mock)(&call, &translation.circuit, (BridgeList){0}, (BridgeList){0});
    REQUIRE(dup2(errors, STDERR_FILENO) >= 0 && close(errors) == 0);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    assert_false(bridge_succeeded(status, &call, &diag));
    expect_diag(&diag, ASSIGNER_UNSUPPORTED, "internal error");
    assert_int_equal(fclose(printed), 0);
    text_free(&reason);
    translation_free(&translation);
    sample_close(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_proves_on_its_own_curve),
        cmocka_unit_test(another_field_is_sent_to_the_r1cs),
        cmocka_unit_test(a_verifiers_key_needs_no_witness_and_cannot_prove),
        cmocka_unit_test(every_word_of_a_proof_counts),
        cmocka_unit_test(public_columns_must_be_exact),
        cmocka_unit_test(a_proof_is_bound_to_its_context),
        cmocka_unit_test(a_table_of_another_size_is_refused),
        cmocka_unit_test(threads_share_a_key),
        cmocka_unit_test(each_call_starts_its_own_threads_and_no_more_than_asked),
        cmocka_unit_test(memory_that_cannot_be_had_is_an_error),
        cmocka_unit_test(a_panic_becomes_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
