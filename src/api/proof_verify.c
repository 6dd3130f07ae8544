// Loading proofs, and verifying them under a key or a program.
#include <inttypes.h>

#include "api/handles.h"
#include "api/proof_handles.h"

static assigner_status finish_loading(assigner_proof **proof, bool done, assigner_error *error) {
    if (!done) {
        assigner_proof_free(*proof);
        *proof = NULL;
    }
    return error->status;
}

static bool start_loading(assigner_proof **proof, assigner_error *error) {
    *error = (assigner_error){0};
    return (*proof = calloc(1, sizeof **proof)) || diag_out_of_memory(error);
}

assigner_status assigner_proof_load(assigner_proof **proof, const char *path,
                                    assigner_error *error) {
    bool done = start_loading(proof, error) &&
                envelope_read(&(*proof)->file.bytes, &PROOF_KIND, path, error) &&
                proof_file_parse(&(*proof)->file, path, error);
    return finish_loading(proof, done, error);
}

assigner_status assigner_proof_load_bytes(assigner_proof **proof, const char *name,
                                          const void *bytes, size_t size, assigner_error *error) {
    bool done = start_loading(proof, error);
    if (done) {
        text_append(&(*proof)->file.bytes, size ? bytes : "", size);
        done = proof_file_parse(&(*proof)->file, name ? name : "proof", error);
    }
    return finish_loading(proof, done, error);
}

const void *assigner_proof_bytes(const assigner_proof *proof, size_t *size) {
    *size = proof->file.bytes.count;
    return proof->file.bytes.items;
}

void assigner_proof_free(assigner_proof *proof) {
    if (proof) {
        proof_file_free(&proof->file);
    }
    free(proof);
}

// NULL after an error. `name` is that of the inputs' file.
static assigner_statement *verify(assigner_key *key, const ProofFile *proof, const Inputs *inputs,
                                  const char *name, Diag *diag) {
    ElementList column = {0};
    bool holds = public_column_of_inputs(&column, &key->key, inputs, name, diag) &&
                 verify_proof(proof, &key->prover, &column, diag);
    assigner_statement *statement = holds ? statement_new(&key->key, &column, proof, diag) : NULL;
    VEC_FREE(&column);
    return statement;
}

assigner_status assigner_verify(assigner_statement **statement, assigner_key *key,
                                const assigner_proof *proof, const assigner_verify_options *options,
                                assigner_error *error) {
    const assigner_verify_options chosen = options ? *options : (assigner_verify_options){0};
    const bool is_single = json_is_given(chosen.inputs);
    InputFile file = {0};
    Text contents = {0};
    Inputs inputs = {0};
    *error = (assigner_error){0};
    bool is_read =
        (!(is_single && json_is_given(chosen.public_inputs)) || inputs_refuse_both_forms(error)) &&
        open_json(&file, &contents, is_single ? chosen.inputs : chosen.public_inputs, error) &&
        public_read_inputs(&inputs, &key->key, file, is_single, error);
    *statement = is_read ? verify(key, &proof->file, &inputs, file.name, error) : NULL;
    inputs_free(&inputs);
    text_free(&contents);
    return error->status;
}

// A limit that the prover's lengths ran into is not the program's fault. The proof may yet hold
// under a higher one, so it is refused as input, and not called false.
static void blame_lengths(assigner_run *run, const ProofFile *proof) {
    Diag *diag = &run->diag;
    if (run->stated.longest && diag->code == ASSIGNER_CODE_TOO_LARGE) {
        diag->status = ASSIGNER_BAD_INPUT;
        diag_note(diag, (Place){.file = proof->name},
                  "the proof says that a private input has length %" PRIu64, run->stated.longest);
    } else if (!proof->header.has_lengths && diag->code == ASSIGNER_CODE_MISSING_LENGTHS) {
        diag_note(diag, (Place){.file = proof->name},
                  "the proof was made from a table, so it gives no lengths");
    }
}

static bool can_hold(assigner_run *run, const ProofFile *proof) {
    if (run_can_return(run, &run->diag)) {
        return true;
    }
    run->diag.status = ASSIGNER_FAILED;
    diag_note(&run->diag, (Place){.file = proof->name},
              "the proof does not verify: with these lengths and pinned values, the program fails "
              "on every input");
    return false;
}

static bool build_circuit(assigner_run *run, const ProofFile *proof) {
    assigner_options *options = &run->options;
    bool has_sample = options->private_inputs || options->private_text;
    options->circuit_only = true;
    run->needs_public_inputs = true;
    run->stated = (StatedLengths){
        .lengths = proof->header.has_lengths && !has_sample ? &proof->lengths : NULL,
        .place = {.file = proof->name},
        .max_operations = options->max_operations};
    bool done =
        can_prove_kind(run->field, !run->circuit.backend->makes_table, 1, NOWHERE, &run->diag) &&
        verify_field(proof, run->field, &run->diag) && run_compile(run);
    if (!done) {
        blame_lengths(run, proof);
    }
    return done && can_hold(run, proof);
}

assigner_status
assigner_verify_program(assigner_statement **statement, const assigner_program *program,
                        const assigner_field *field, const assigner_options *options,
                        const assigner_proof *proof, const assigner_key_options *key_options,
                        assigner_error *error) {
    assigner_run *run = run_open(program, field, options, error);
    assigner_key *key = NULL;
    *statement = NULL;
    if (run && !build_circuit(run, &proof->file)) {
        run_take_error(run, error);
    } else if (run && assigner_key_make(&key, run, key_options, error) == ASSIGNER_OK) {
        *statement = verify(key, &proof->file, &run->inputs, run->options.public_inputs, error);
    }
    if (*statement) {
        (*statement)->own_key = key;
    } else {
        assigner_key_free(key);
    }
    assigner_run_free(run);
    return error->status;
}
