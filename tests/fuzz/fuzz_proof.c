// The readers of proofs and of keys, and then a statement under whatever key they accept. Each file
// is first given the right checksum, as one made on purpose would have.
#include "fuzz.h"
#include "proof/proof_file.h"
#include "proof/public_values.h"

static Text sealed(const uint8_t *data, size_t size) {
    Text bytes = {0};
    text_append(&bytes, (const char *)data, size);
    REQUIRE(size < sizeof(Envelope) || envelope_seal(&bytes, &(Diag){0}));
    return bytes;
}

static void read_statement(const ProofKey *key) {
    static const char PUBLIC[] = "[5]";
    Diag diag = {0};
    Inputs inputs = {0};
    ElementList column = {0};
    ElementList results = {0};
    Reading reading = {0};
    if (public_read_inputs(&inputs, key, (InputFile){"public", PUBLIC, strlen(PUBLIC)}, false,
                           &diag) &&
        public_column_of_inputs(&column, key, &inputs, "public", &diag) &&
        public_column_of_table(&results, key, &key->fixed, RESULT_COLUMN, &diag) &&
        reading_make(&reading, key, &column, &results, "proof", &diag)) {
        REQUIRE(column.count == key->circuit.public_sizes.items[INPUT_COLUMN]);
        REQUIRE(statement_print_json(&reading.statement, &key->interface, ASSIGNER_DECIMAL,
                                     (assigner_printer){0}, &reading.numbers));
    } else {
        REQUIRE(!diag_ok(&diag));
    }
    reading_free(&reading);
    VEC_FREE(&results);
    VEC_FREE(&column);
    inputs_free(&inputs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diag diag = {0};
    ProofFile proof = {.bytes = sealed(data, size)};
    REQUIRE(proof_file_parse(&proof, "proof", &diag) ? proof.transcript <= size : !diag_ok(&diag));
    proof_file_free(&proof);
    diag = (Diag){0};
    ProofKey key = {.bytes = sealed(data, size)};
    if (key_open(&key, "key", &diag)) {
        read_statement(&key);
    } else {
        // A key without results is that of a program which always fails.
        REQUIRE(!diag_ok(&diag) && diag.status != ASSIGNER_INTERNAL);
    }
    key_free(&key);
    return 0;
}
