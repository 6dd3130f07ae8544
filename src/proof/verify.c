// A proof's header can only make it fail sooner, or say why it did. That it holds is halo2's word.
#include <inttypes.h>

#include "proof/proving.h"
#include "support/checksum.h"

#define FALSE_PROOF "the proof does not verify"

static Place place_of(const ProofFile *proof) {
    return (Place){.file = proof->name};
}

bool verify_field(const ProofFile *proof, const Field *field, Diag *diag) {
    const char *claimed = proof->header.field;
    const size_t size = sizeof proof->header.field;
    return strncmp(claimed, field->name, size) == 0 ||
           DIAG_FAIL(diag, ASSIGNER_FAILED, place_of(proof),
                     FALSE_PROOF ": it says that it is over '%.*s', and the circuit is over %s",
                     (int)size, claimed, field->name);
}

static bool has_lengths(const ProofFile *proof, const ProofKey *key, Diag *diag) {
    if (!proof->header.has_lengths || !key->has_types) {
        return true;
    }
    if (proof->lengths.count != key->lengths.count) {
        return DIAG_FAIL(diag, ASSIGNER_FAILED, place_of(proof),
                         FALSE_PROOF ": it is for other private parameters than those of '%s'",
                         key->interface.entry->source_name);
    }
    static const char *const FORMS[LENGTH_FORMS] = {"an array", "bytes", "a string"};
    for (size_t i = 0; i < key->lengths.count; i++) {
        Length claimed = proof->lengths.items[i];
        Length wanted = key->lengths.items[i];
        if (claimed.count != wanted.count || claimed.form != wanted.form) {
            return DIAG_FAIL(diag, ASSIGNER_FAILED, place_of(proof),
                             FALSE_PROOF ": it says that a private input is %s of length %" PRIu64
                                         ", and the circuit is for %s of length %" PRIu64,
                             FORMS[claimed.form], claimed.count, FORMS[wanted.form], wanted.count);
        }
    }
    return true;
}

static bool has_circuit(const ProofFile *proof, const Prover *prover, Diag *diag) {
    const ProofKey *key = prover->key;
    const ProofHeader *header = &proof->header;
    uint64_t results = key_hides_result(key) ? 0 : key->circuit.public_sizes.items[RESULT_COLUMN];
    if (header->circuit == key->fingerprint && header->result_count == results) {
        return true;
    }
    diag_report(diag, ASSIGNER_FAILED, place_of(proof),
                FALSE_PROOF ": it says that it is of another circuit");
    if (strncmp(header->release, prover->release, sizeof header->release) != 0) {
        diag_note(diag, NOWHERE,
                  "it says that assigner %.*s made it; this is %s, whose circuits may differ",
                  (int)sizeof header->release, header->release, prover->release);
    }
    if (!header->result_count != !results) {
        diag_note(diag, NOWHERE, "it seems to have been made %s --private-output",
                  results ? "with" : "without");
    } else {
        diag_note(diag, NOWHERE,
                  "prover and verifier need the same program, release and flags, and the same "
                  "lengths and pinned values of public inputs");
    }
    return false;
}

static bool has_canonical_results(const ProofFile *proof, const Field *field, Diag *diag) {
    for (size_t i = 0; i < proof->results.count; i++) {
        if (!element_is_canonical(field, &proof->results.items[i])) {
            return envelope_refuse(&PROOF_KIND, proof->name, "a result is not below the modulus",
                                   diag);
        }
    }
    return true;
}

static bool ask_halo2(const ProofFile *proof, const Halo2Key *key, const ElementList *inputs,
                      Diag *diag) {
    const PublicColumn columns[] = {{(const Limb *)inputs->items, inputs->count},
                                    {(const Limb *)proof->results.items, proof->results.count}};
    Diag verdict = {0};
    if (halo2_verify(key, columns, proof->results.count ? 2 : 1, proof_context(proof),
                     proof->bytes.items + proof->transcript, proof->bytes.count - proof->transcript,
                     &verdict)) {
        return true;
    }
    if (verdict.status != ASSIGNER_FAILED) {
        *diag = verdict;
        return false;
    }
    bool has_inputs =
        proof->header.inputs == checksum_bytes(inputs->items, inputs->count * sizeof(Element));
    return DIAG_FAIL(diag, ASSIGNER_FAILED, place_of(proof), FALSE_PROOF "%s",
                     has_inputs ? "" : ": it says that it is for other public inputs");
}

bool verify_proof(const ProofFile *proof, Prover *prover, const ElementList *inputs, Diag *diag) {
    const ProofKey *key = prover->key;
    if (!verify_field(proof, key->field, diag) || !has_lengths(proof, key, diag) ||
        !has_circuit(proof, prover, diag) || !has_canonical_results(proof, key->field, diag)) {
        return false;
    }
    const Halo2Key *prepared = prover_prepare(prover, false, diag);
    if (!prepared) {
        return false;
    }
    prover_announce(prover, "verifying");
    return ask_halo2(proof, prepared, inputs, diag);
}
