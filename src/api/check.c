// Checking a run, or PLONKish files.
#include "backend/plonk/check/check.h"

#include "api/handles.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/parts/agreement.h"

static bool check_run(assigner_run *run) {
    const CompiledCircuit *circuit = &run->circuit;
    Place place = {.file = run->program->paths[0]};
    for (size_t i = 0; i < circuit->provers.count; i++) {
        FileValues values = run_values(run, i);
        if (!circuit->backend->check(circuit->provers.items[i].constraints, &values,
                                     run->options.threads, place, &run->diag)) {
            if (circuit->provers.count > 1) {
                diag_note(&run->diag, place, "in the circuit of prover %zu", i);
            }
            return false;
        }
    }
    return true;
}

assigner_status assigner_run_check(assigner_run *run, assigner_error *error) {
    double start = run_begin_stage(run, STAGE_CHECK);
    if (run_require_values(run, NULL) && check_run(run)) {
        run_end_stage(run, STAGE_CHECK, start);
    }
    return run_take_error(run, error);
}

// `part` starts as {0}, and is the caller's to close in any case.
static bool open_and_check(Part *part, const Field *field, const char *circuit, const char *table,
                           Diag *diag) {
    part->circuit.field = field;
    part->path = table;
    return plonk_read_circuit(&part->circuit, circuit, diag) &&
           plonk_open_table(&part->table, field, table, diag) &&
           plonk_check(0, &part->circuit, &part->table, (Place){.file = table}, diag);
}

static void close_part(Part *part) {
    plonk_close_table(&part->table);
    circuit_free(&part->circuit);
}

assigner_status assigner_check_parts(const assigner_field *field, const char *const *circuits,
                                     const char *const *tables, size_t count,
                                     assigner_error *error) {
    Part first = {0};
    *error = (assigner_error){0};
    bool holds = count ? open_and_check(&first, field->field, circuits[0], tables[0], error)
                       : DIAG_FAIL(error, ASSIGNER_BAD_INPUT, NOWHERE, "there is nothing to check");
    for (size_t i = 1; holds && i < count; i++) {
        Part other = {0};
        holds = open_and_check(&other, field->field, circuits[i], tables[i], error) &&
                parts_agree(&first, &other, error);
        close_part(&other);
    }
    close_part(&first);
    return error->status;
}

assigner_status assigner_check_files(const assigner_field *field, const char *circuit,
                                     const char *table, assigner_error *error) {
    return assigner_check_parts(field, &circuit, &table, 1, error);
}
