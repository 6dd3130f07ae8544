#include <stdio.h>

#include "backend/plonk/check/check.h"
#include "proof/proving.h"
#include "proof/public_values.h"
#include "support/checksum.h"

// halo2 takes the fixed columns from the key, so a check against others would show nothing.
static bool check_table(const Prover *prover, const Table *table, Place place, Diag *diag) {
    const ProofKey *key = prover->key;
    prover_announce(prover, "checking");
    if (mpz_cmp(table->field->modulus, key->field->modulus) != 0 ||
        !fixed_columns_agree(table, &key->fixed)) {
        return DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, place,
                         "the table is of another circuit than the key");
    }
    return plonk_check(prover->options.threads, &key->circuit, table, place, diag);
}

static bool describe(ProofFile *proof, const Prover *prover, const Table *table, Diag *diag) {
    const ProofKey *key = prover->key;
    ProofHeader *header = &proof->header;
    ElementList inputs = {0};
    bool done = public_column_of_table(&inputs, key, table, INPUT_COLUMN, diag) &&
                public_column_of_table(&proof->results, key, table, RESULT_COLUMN, diag) &&
                lengths_find(&proof->lengths, &key->interface, diag);
    if (done) {
        *header =
            (ProofHeader){.circuit = key->fingerprint,
                          .inputs = checksum_bytes(inputs.items, inputs.count * sizeof(Element)),
                          .has_lengths = key->has_types};
        (void)snprintf(header->release, sizeof header->release, "%s", prover->release);
        (void)snprintf(header->field, sizeof header->field, "%s", key->field->name);
        proof_file_begin(proof);
    }
    VEC_FREE(&inputs);
    return done && (!proof->bytes.failed || diag_out_of_memory(diag));
}

bool prove_table(ProofFile *proof, Prover *prover, const Table *table, Place place, Diag *diag) {
    if (!check_table(prover, table, place, diag) || !describe(proof, prover, table, diag)) {
        return false;
    }
    const Halo2Key *key = prover_prepare(prover, true, diag);
    if (!key) {
        return false;
    }
    Text transcript = {0};
    prover_announce(prover, "proving");
    bool done = halo2_prove(key, table, proof_context(proof), &transcript, diag);
    text_append(&proof->bytes, text_string(&transcript), transcript.count);
    text_free(&transcript);
    return done && envelope_seal(&proof->bytes, diag);
}
