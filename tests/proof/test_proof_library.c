// assigner/proof.h, on the stored circuit: threads, misuse, and a change to each byte of a proof.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "assigner/proof.h"
#include "proof/proof_file.h"
#include "testing.h"

enum { THREADS = 4 };

typedef struct {
    assigner_plan *plan;
    assigner_key *prover;
    assigner_key *verifier;
    int start;
    bool has_its_result;
    assigner_status with_another_input;
} Task;

static assigner_json json(const char *text) {
    return (assigner_json){.text = text, .size = strlen(text)};
}

static assigner_status verify(assigner_key *key, const void *bytes, size_t size, int start,
                              long *result) {
    char inputs[32];
    assigner_error error;
    assigner_proof *proof = NULL;
    assigner_statement *statement = NULL;
    (void)snprintf(inputs, sizeof inputs, "[%d]", start);
    if (!assigner_proof_load_bytes(&proof, NULL, bytes, size, &error) &&
        !assigner_verify(&statement, key, proof,
                         &(assigner_verify_options){.public_inputs = json(inputs)}, &error)) {
        *result = strtol(assigner_statement_result(statement, 0, ASSIGNER_DECIMAL), NULL, 10);
    }
    assigner_statement_free(statement);
    assigner_proof_free(proof);
    return error.status;
}

static long tally(int start) {
    return start - (long)(('o' * 0x100000001b3ULL + 'k') >> 36);
}

static void *prove_and_verify(void *context) {
    Task *task = context;
    char inputs[32];
    assigner_error error;
    assigner_assignment *assignment = NULL;
    assigner_proof *proof = NULL;
    (void)snprintf(inputs, sizeof inputs, "[%d]", task->start);
    assigner_assignment_options options = {.public_inputs = json(inputs),
                                           .private_inputs = json("[\"ok\"]")};
    if (!assigner_plan_assign(&assignment, task->plan, &options, &error) &&
        !assigner_prove_assignment(&proof, task->prover, assignment, NULL, &error)) {
        size_t size = 0;
        long result = 0;
        const void *bytes = assigner_proof_bytes(proof, &size);
        task->has_its_result = !verify(task->verifier, bytes, size, task->start, &result) &&
                               result == tally(task->start);
        task->with_another_input = verify(task->prover, bytes, size, task->start + 1, &result);
    }
    assigner_proof_free(proof);
    assigner_assignment_free(assignment);
    return NULL;
}

static assigner_key *stored_key(void) {
    assigner_error error;
    assigner_key *key = NULL;
    assert_int_equal(assigner_key_load(&key, FIXTURES "/tally.key", NULL, &error), ASSIGNER_OK);
    return key;
}

// Neither key is prepared, so the threads also race to do that.
static void threads_share_keys(void **state) {
    (void)state;
    assigner_error error;
    Task shared = {.verifier = stored_key()};
    assert_int_equal(assigner_plan_load(&shared.plan, FIXTURES "/tally.plan", &error), ASSIGNER_OK);
    assert_int_equal(assigner_key_from_plan(&shared.prover, shared.plan, FIXTURES "/tally.circuit",
                                            NULL, &error),
                     ASSIGNER_OK);
    pthread_t threads[THREADS];
    Task tasks[THREADS];
    for (int i = 0; i < THREADS; i++) {
        tasks[i] = shared;
        tasks[i].start = 1000 * i;
        assert_int_equal(pthread_create(&threads[i], NULL, prove_and_verify, &tasks[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(tasks[i].has_its_result);
        assert_int_equal(tasks[i].with_another_input, ASSIGNER_FAILED);
    }
    assigner_key_free(shared.prover);
    assigner_key_free(shared.verifier);
    assigner_plan_free(shared.plan);
}

static void a_run_must_have_values_and_suit_the_key(void **state) {
    (void)state;
    assigner_error error;
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_proof *proof = NULL;
    assigner_key *key = stored_key();
    assert_int_equal(assigner_field_open(&field, NULL, NULL, &error), ASSIGNER_OK);
    assert_int_equal(assigner_program_load(&program, FIXTURES "/tally.c", &error), ASSIGNER_OK);
    for (int is_blank = 0; is_blank < 2; is_blank++) {
        assigner_run *run = NULL;
        assigner_options options = {
            .public_text = "[5]", .private_text = "[\"a longer word\"]", .circuit_only = is_blank};
        assert_int_equal(assigner_run_program(&run, program, field, &options, &error), ASSIGNER_OK);
        assert_int_equal(assigner_prove_run(&proof, key, run, NULL, &error), ASSIGNER_BAD_INPUT);
        assert_non_null(strstr(error.message, is_blank ? "only the circuit" : "another circuit"));
        assert_null(proof);
        assigner_run_free(run);
    }
    assigner_key_free(key);
    assigner_program_free(program);
    assigner_field_free(field);
}

// Then the checksum is put right, as a forger would. In halo2's part that is done for one byte of
// each point and scalar, at every offset in turn.
static void no_byte_of_a_proof_can_change(void **state) {
    (void)state;
    Diag diag = {0};
    ProofFile proof = {0};
    Text *bytes = &proof.bytes;
    long result = 0;
    assigner_key *key = stored_key();
    assert_true(envelope_read(bytes, &PROOF_KIND, FIXTURES "/tally.proof", &diag) &&
                proof_file_parse(&proof, "proof", &diag));
    assert_int_equal(assigner_key_prepare(key, false, &diag), ASSIGNER_OK);
    for (size_t at = 0; at < bytes->count; at++) {
        uint8_t *byte = (uint8_t *)bytes->items + at;
        const uint8_t flip = (uint8_t)(1U << at % 8);
        *byte ^= flip;
        assert_int_equal(verify(key, bytes->items, bytes->count, 5, &result), ASSIGNER_BAD_INPUT);
        size_t within = at - proof.transcript;
        if (at >= sizeof(Envelope) && (at < proof.transcript || within % 32 == within / 32 % 32)) {
            assert_true(envelope_seal(bytes, &diag));
            assert_in_range(verify(key, bytes->items, bytes->count, 5, &result), ASSIGNER_FAILED,
                            ASSIGNER_BAD_INPUT);
        }
        *byte ^= flip;
        assert_true(envelope_seal(bytes, &diag));
    }
    assert_int_equal(verify(key, bytes->items, bytes->count, 5, &result), ASSIGNER_OK);
    assert_int_equal(result, tally(5));
    proof_file_free(&proof);
    assigner_key_free(key);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_keys),
        cmocka_unit_test(a_run_must_have_values_and_suit_the_key),
        cmocka_unit_test(no_byte_of_a_proof_can_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
