// Checking and writing.
#include "plonk/files.h"

#include "api/handles.h"
#include "plonk/check.h"
#include "r1cs/check.h"
#include "r1cs/files.h"

// In the order of writing: the statistics include the time that the others took.
enum { CIRCUIT, TABLE, R1CS, WITNESS, SYMBOLS, TRACE, PROFILE, STATS, OUTPUT_COUNT };

// A failed call leaves the run usable.
static assigner_status take_error(assigner_run *run, assigner_error *error) {
    *error = run->diag;
    run->diag = (Diag){0};
    return error->status;
}

assigner_status assigner_run_check(assigner_run *run, assigner_error *error) {
    double start = clock_seconds();
    Table table = layout_table(&run->layout, &run->values);
    R1csWitness witness = r1cs_build_witness(&run->r1cs, &run->values);
    Place place = {.file = run->program->paths[0]};
    if (run->options.r1cs ? r1cs_check(&run->r1cs.system, &witness, place, &run->diag)
                          : plonk_check(&run->layout.circuit, &table, place, &run->diag)) {
        run->seconds[STAGE_CHECK] = clock_seconds() - start;
    }
    return take_error(run, error);
}

static bool is_among(const char *path, const char *const *others, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || (others[i] && file_same(path, others[i]));
    }
    return found;
}

static bool open_output(assigner_run *run, Output *output, const char *const *paths, size_t index) {
    const char *path = paths[index];
    const char *inputs[] = {run->options.public_inputs, run->options.private_inputs};
    bool is_input = is_among(path, inputs, COUNT_OF(inputs)) ||
                    is_among(path, run->program->paths, run->program->path_count);
    if (is_input || is_among(path, paths, index)) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                         "this output would replace %s; give it another name",
                         is_input ? "an input" : "another output");
    }
    if (index <= SYMBOLS && (index >= R1CS) != run->options.r1cs) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                         "a run gives either a circuit and a table, or an R1CS and its witness");
    }
    bool is_private = index == TABLE || index == WITNESS || index == TRACE;
    return output_open(output, path, is_private ? OUTPUT_PRIVATE : OUTPUT_PUBLIC, &run->diag);
}

static bool write_output(assigner_run *run, Output *output, size_t index) {
    Table table = layout_table(&run->layout, &run->values);
    R1csWitness witness = r1cs_build_witness(&run->r1cs, &run->values);
    switch (index) {
    case CIRCUIT:
        return plonk_write_circuit(output, &run->layout.circuit, &run->diag);
    case TABLE:
        return plonk_write_table(output, &table, &run->diag);
    case R1CS:
        return r1cs_write_system(output, &run->r1cs.system, &run->diag);
    case WITNESS:
        return r1cs_write_witness(output, &witness, &run->diag);
    case SYMBOLS:
        return write_symbols(output, run);
    case TRACE:
        return write_trace(output, run);
    case PROFILE:
        return write_profile(output, run);
    default:
        return write_stats(output, run);
    }
}

assigner_status assigner_run_write(assigner_run *run, const assigner_outputs *outputs,
                                   assigner_error *error) {
    double start = clock_seconds();
    const char *paths[OUTPUT_COUNT] = {outputs->circuit, outputs->table,   outputs->r1cs,
                                       outputs->witness, outputs->symbols, outputs->trace,
                                       outputs->profile, outputs->stats};
    Output files[OUTPUT_COUNT] = {0};
    bool done = true;
    for (size_t i = 0; done && i < OUTPUT_COUNT; i++) {
        done = !paths[i] || open_output(run, &files[i], paths, i);
    }
    for (size_t i = 0; done && i < OUTPUT_COUNT; i++) {
        run->seconds[STAGE_WRITE] = clock_seconds() - start;
        done = !paths[i] || write_output(run, &files[i], i);
    }
    done = done && output_commit(files, OUTPUT_COUNT, &run->diag);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        output_close(&files[i]);
    }
    take_error(run, error);
    return done ? ASSIGNER_OK : error->status;
}

assigner_status assigner_check_files(const assigner_field *field, const char *circuit,
                                     const char *table, assigner_error *error) {
    Circuit constraints = {.field = field->field};
    Table cells = {0};
    *error = (assigner_error){0};
    bool is_open = plonk_read_circuit(&constraints, circuit, error) &&
                   plonk_open_table(&cells, field->field, table, error);
    bool holds = is_open && plonk_check(&constraints, &cells, (Place){.file = table}, error);
    if (is_open) {
        plonk_close_table(&cells);
    }
    circuit_free(&constraints);
    return holds ? ASSIGNER_OK : error->status;
}
