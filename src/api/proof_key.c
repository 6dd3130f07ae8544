// Making, loading and saving keys.
#include "api/handles.h"
#include "api/proof_handles.h"
#include "backend/plonk/files/files.h"
#include "plan/compile/make.h"
#include "plan/results.h"

assigner_status assigner_can_prove(const assigner_field *field, assigner_error *error) {
    *error = (assigner_error){0};
    return halo2_is_available(field->field, error) ? ASSIGNER_OK : error->status;
}

bool can_prove_kind(const Field *field, bool is_r1cs, size_t provers, Place place, Diag *diag) {
    if (is_r1cs) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "halo2 proves tables, and this is for an R1CS; give that to a prover such "
                         "as snarkjs, or make the circuit without --r1cs");
    }
    return halo2_is_available(field, diag) &&
           (provers == 1 ||
            DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                      "a proof is of one circuit, and this is cut into %zu provers' parts; make it "
                      "without --max-num-provers",
                      provers));
}

// NULL after an error.
static assigner_key *key_new(const assigner_key_options *options, Diag *diag) {
    const assigner_key_options chosen = options ? *options : (assigner_key_options){0};
    assigner_key *key = calloc(1, sizeof *key);
    *diag = (Diag){0};
    if (!key || (chosen.cache && !(key->cache = strdup(chosen.cache)))) {
        free(key);
        diag_out_of_memory(diag);
        return NULL;
    }
    key->prover = (Prover){.key = &key->key,
                           .release = assigner_version(),
                           .options = {chosen.threads, key->cache, chosen.progress},
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    return key;
}

static assigner_key *key_finish(assigner_key *key, bool done) {
    if (!done) {
        assigner_key_free(key);
    }
    return done ? key : NULL;
}

static bool make_from_run(ProofKey *key, assigner_run *run, Diag *diag) {
    PlanSource source = run_plan_source(run);
    Description description = {0};
    Arena arena = {0};
    FileValues fixed = file_cells_fixed(run->circuit.provers.items[0].cells, run->field);
    Table table = plonk_table(&fixed);
    KeySource key_source = {&run_layout(run, 0)->circuit, &table, &description,
                            run->program->paths[0]};
    bool done = (describe_circuit(&description, &source, &arena) || diag_out_of_memory(diag)) &&
                key_make(key, key_source, diag);
    describe_free(&description);
    arena_free(&arena);
    return done;
}

// Where every path has failed there is no result, and the last failure ended the last path.
bool run_can_return(const assigner_run *run, Diag *diag) {
    const Execution *execution = &run->circuit.execution;
    if (execution->results.count || !result_type(execution->job.entry)->leaves) {
        return true;
    }
    execution_report(execution, (uint32_t)execution->failures.count - 1, diag);
    return false;
}

assigner_status assigner_key_make(assigner_key **key, assigner_run *run,
                                  const assigner_key_options *options, assigner_error *error) {
    assigner_key *self = key_new(options, error);
    bool done =
        self &&
        can_prove_kind(run->field, !run->circuit.backend->makes_table, run->circuit.provers.count,
                       (Place){.file = run->program->paths[0]}, error) &&
        run_can_return(run, error) && make_from_run(&self->key, run, error);
    if (done) {
        text_append(&self->sources, text_string(&run->sources), run->sources.count);
        self->sources.failed |= run->sources.failed;
    }
    *key = key_finish(self, done);
    return error->status;
}

assigner_status assigner_key_from_plan(assigner_key **key, const assigner_plan *plan,
                                       const char *circuit, const assigner_key_options *options,
                                       assigner_error *error) {
    const Plan *stored = &plan->stored;
    Circuit constraints = {.field = stored->field};
    assigner_key *self = key_new(options, error);
    bool done =
        self &&
        can_prove_kind(stored->field, stored->description.is_r1cs, stored->description.files.count,
                       (Place){.file = stored->name}, error) &&
        plonk_read_circuit(&constraints, circuit, error);
    if (done && !(done = key_make_from_plan(&self->key, stored, &constraints, circuit, error))) {
        diag_note(error, (Place){.file = stored->name}, "was the circuit written with this plan?");
    }
    if (done) {
        sources_add(&self->sources, plan->is_from_file ? stored->name : NULL);
        sources_add(&self->sources, circuit);
    }
    circuit_free(&constraints);
    *key = key_finish(self, done);
    return error->status;
}

assigner_key *key_from_pair(const Field *field, const char *circuit, Table *table,
                            const char *table_path, const assigner_key_options *options,
                            Diag *diag) {
    Circuit constraints = {.field = field};
    assigner_key *key = key_new(options, diag);
    bool done = key && halo2_is_available(field, diag) &&
                plonk_read_circuit(&constraints, circuit, diag) &&
                plonk_open_table(table, field, table_path, diag) &&
                key_make(&key->key, (KeySource){&constraints, table, NULL, circuit}, diag);
    if (done) {
        sources_add(&key->sources, circuit);
        sources_add(&key->sources, table_path);
    }
    circuit_free(&constraints);
    return key_finish(key, done);
}

assigner_status assigner_key_from_files(assigner_key **key, const assigner_field *field,
                                        const char *circuit, const char *table,
                                        const assigner_key_options *options,
                                        assigner_error *error) {
    Table cells = {0};
    *key = key_from_pair(field->field, circuit, &cells, table, options, error);
    plonk_close_table(&cells);
    return error->status;
}

assigner_status assigner_key_load(assigner_key **key, const char *path,
                                  const assigner_key_options *options, assigner_error *error) {
    assigner_key *self = key_new(options, error);
    bool done = self && envelope_read(&self->key.bytes, &KEY_KIND, path, error) &&
                key_open(&self->key, path, error) && halo2_is_available(self->key.field, error);
    if (done) {
        sources_add(&self->sources, path);
    }
    *key = key_finish(self, done);
    return error->status;
}

// An output is written through a link.
static bool spares_proof(const char *path, Diag *diag) {
    return !envelope_is_behind(&PROOF_KIND, path) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "the key would replace this proof; give the key another name");
}

assigner_status assigner_key_save(const assigner_key *key, const char *path,
                                  assigner_error *error) {
    Output output = {0};
    *error = (assigner_error){0};
    bool done = sources_spared(&key->sources, path, error) && spares_proof(path, error) &&
                output_open(&output, path, OUTPUT_PUBLIC, error);
    if (done) {
        output_write(&output, key->key.bytes.items, key->key.bytes.count);
        done = output_commit(&output, 1, error);
    }
    output_close(&output);
    return done ? ASSIGNER_OK : error->status;
}

assigner_status assigner_key_privacy(const assigner_key *key, assigner_printer printer,
                                     assigner_error *error) {
    *error = (assigner_error){0};
    inputs_print_privacy(key->key.interface.entry, printer, error);
    return error->status;
}

assigner_status assigner_key_prepare(assigner_key *key, bool for_proving, assigner_error *error) {
    *error = (assigner_error){0};
    prover_prepare(&key->prover, for_proving, error);
    return error->status;
}

void assigner_key_free(assigner_key *key) {
    if (key) {
        prover_free(&key->prover);
        key_free(&key->key);
        text_free(&key->sources);
        free(key->cache);
    }
    free(key);
}
