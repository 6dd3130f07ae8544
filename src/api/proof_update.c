// The proofs of a batch. Only a proof, or an empty file, is ever replaced or removed.
#include <sys/stat.h>

#include "api/handles.h"
#include "api/proof_handles.h"

typedef struct {
    const char *path;
    bool is_obstructed;
} Target;

bool assigner_is_proof_file(const char *path) {
    return envelope_is_at(&PROOF_KIND, path);
}

// A power cut may leave an empty file.
static bool may_replace(void *context, PathList *paths, Diag *diag) {
    Target *target = context;
    struct stat status;
    (void)paths;
    target->is_obstructed = lstat(target->path, &status) == 0 &&
                            !(S_ISREG(status.st_mode) && !status.st_size) &&
                            !assigner_is_proof_file(target->path);
    return !target->is_obstructed ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = target->path},
                     "this is not a proof, so it is not replaced; move it away");
}

static bool has_results(const ProofFile *proof, const ElementList *results) {
    return proof->results.count == results->count &&
           (!results->count ||
            memcmp(proof->results.items, results->items, results->count * sizeof(Element)) == 0);
}

// Other private inputs may have made it, but no one can tell.
static bool is_current(assigner_key *key, const Table *table, const char *path) {
    Diag ignored = {0};
    ElementList inputs = {0};
    ElementList results = {0};
    assigner_proof *proof = NULL;
    bool holds = assigner_is_proof_file(path) &&
                 assigner_proof_load(&proof, path, &ignored) == ASSIGNER_OK &&
                 proof->file.header.has_lengths == key->key.has_types &&
                 fixed_columns_agree(table, &key->key.fixed) &&
                 public_column_of_table(&inputs, &key->key, table, INPUT_COLUMN, &ignored) &&
                 public_column_of_table(&results, &key->key, table, RESULT_COLUMN, &ignored) &&
                 has_results(&proof->file, &results) &&
                 verify_proof(&proof->file, &key->prover, &inputs, &ignored);
    assigner_proof_free(proof);
    VEC_FREE(&inputs);
    VEC_FREE(&results);
    return holds;
}

// Somebody may have taken the name while the proof was being made.
static bool replace(Target *target, const ProofFile *proof, Diag *diag) {
    Output output = {0};
    bool done =
        may_replace(target, NULL, diag) && output_open(&output, target->path, OUTPUT_PUBLIC, diag);
    if (done) {
        output_write(&output, proof->bytes.items, proof->bytes.count);
        done = output_commit_replacing(&output, 1, &(Leftovers){may_replace, target, NULL}, diag);
    }
    output_close(&output);
    return done;
}

assigner_status assigner_proof_update(assigner_key *key, const assigner_assignment *assignment,
                                      const char *path, assigner_proof_outcome *outcome,
                                      assigner_error *error) {
    Target target = {.path = path};
    AssignedFile file;
    assigner_proof *proof = NULL;
    *error = (assigner_error){0};
    bool is_ready = assignment_table(&file, assignment, error) && may_replace(&target, NULL, error);
    if (is_ready && is_current(key, &file.table, path)) {
        *outcome = ASSIGNER_PROOF_KEPT;
    } else if (is_ready &&
               assigner_prove_assignment(&proof, key, assignment, NULL, error) == ASSIGNER_OK &&
               replace(&target, &proof->file, error)) {
        *outcome = ASSIGNER_PROOF_WRITTEN;
    } else {
        *outcome = target.is_obstructed ? ASSIGNER_PROOF_OBSTRUCTED : ASSIGNER_PROOF_UNWRITTEN;
    }
    assigner_proof_free(proof);
    return error->status;
}

static bool list_proof(void *context, PathList *paths, Diag *diag) {
    const Target *target = context;
    return !assigner_is_proof_file(target->path) || path_list_add(paths, target->path, diag);
}

assigner_status assigner_proof_remove(const char *path, assigner_error *error) {
    Output none = {0};
    Leftovers leftovers = {list_proof, &(Target){.path = path}, path};
    *error = (assigner_error){0};
    return output_commit_replacing(&none, 0, &leftovers, error) ? ASSIGNER_OK : error->status;
}
