// Proving a run, an assignment, or a pair of files.
#include "api/handles.h"
#include "api/proof_handles.h"
#include "backend/plonk/files/files.h"

typedef struct {
    assigner_key *key;
    const Table *table;
    Place place;         // of the table
    const Text *sources; // besides the key's, or NULL
    const char *path;    // or NULL
} Job;

// The output is opened first, so that a mistake in its name does not cost a proof.
static assigner_proof *prove(const Job *job, Diag *diag) {
    Output output = {0};
    assigner_proof *proof = calloc(1, sizeof *proof);
    bool done = (proof || diag_out_of_memory(diag)) &&
                (!job->path || (sources_spared(&job->key->sources, job->path, diag) &&
                                (!job->sources || sources_spared(job->sources, job->path, diag)) &&
                                output_open(&output, job->path, OUTPUT_PUBLIC, diag))) &&
                prove_table(&proof->file, &job->key->prover, job->table, job->place, diag);
    if (done && job->path) {
        output_write(&output, proof->file.bytes.items, proof->file.bytes.count);
        done = output_commit(&output, 1, diag);
    }
    output_close(&output);
    if (!done) {
        assigner_proof_free(proof);
    }
    return done ? proof : NULL;
}

assigner_status assigner_prove_run(assigner_proof **proof, assigner_key *key, assigner_run *run,
                                   const char *path, assigner_error *error) {
    Job job = {.key = key, .place = {.file = run->program->paths[0]}, .path = path};
    *proof = NULL;
    if (run_require_values(run, NULL) &&
        can_prove_kind(run->field, !run->circuit.backend->makes_table, run->circuit.provers.count,
                       job.place, &run->diag)) {
        FileValues values = run_values(run, 0);
        Table table = plonk_table(&values);
        job.table = &table;
        job.sources = &run->sources;
        *proof = prove(&job, &run->diag);
    }
    return run_take_error(run, error);
}

bool assignment_table(AssignedFile *file, const assigner_assignment *assignment, Diag *diag) {
    const Plan *plan = assignment->state.plan;
    assigned_file_init(file, plan, &assignment->state, 0);
    return can_prove_kind(plan->field, plan->description.is_r1cs, plan->description.files.count,
                          (Place){.file = plan->name}, diag);
}

assigner_status assigner_prove_assignment(assigner_proof **proof, assigner_key *key,
                                          const assigner_assignment *assignment, const char *path,
                                          assigner_error *error) {
    AssignedFile file;
    Job job = {
        key, &file.table, {.file = assignment->state.plan->name}, &assignment->sources, path};
    *error = (assigner_error){0};
    *proof = assignment_table(&file, assignment, error) ? prove(&job, error) : NULL;
    if (error->status == ASSIGNER_FAILED) {
        diag_note(error, NOWHERE, "was the circuit written with this plan?");
    }
    return error->status;
}

assigner_status assigner_prove_files(assigner_proof **proof, assigner_statement **statement,
                                     const assigner_field *field, const char *circuit,
                                     const char *table, const assigner_key_options *options,
                                     const char *path, assigner_error *error) {
    Table cells = {0};
    ElementList inputs = {0};
    assigner_key *key = key_from_pair(field->field, circuit, &cells, table, options, error);
    *proof = key && public_column_of_table(&inputs, &key->key, &cells, INPUT_COLUMN, error)
                 ? prove(&(Job){key, &cells, {.file = table}, .path = path}, error)
                 : NULL;
    *statement = *proof ? statement_new(&key->key, &inputs, &(*proof)->file, error) : NULL;
    if (*statement) {
        (*statement)->own_key = key;
    } else {
        assigner_key_free(key);
        assigner_proof_free(*proof);
        *proof = NULL;
    }
    VEC_FREE(&inputs);
    plonk_close_table(&cells);
    return error->status;
}
