// Writing a run's files, all or none.
#include "api/handles.h"

// Times and peak memory follow the private values, though a run without any may have them too.
typedef enum { PUBLIC_FACTS, MEASUREMENTS, PRIVATE_VALUES } Contents;

typedef struct {
    const char *path;
    const Backend *backend; // or NULL for any
    Contents contents;
    bool (*write)(Output *output, assigner_run *run);
    bool (*write_part)(Output *output, assigner_run *run, size_t prover);
} Kind;

typedef struct {
    const Kind *kind;
    size_t prover;
    char *path;
} File;

typedef VEC(File) FileList;

static bool write_constraints(Output *output, assigner_run *run, size_t prover) {
    const void *constraints = run->circuit.provers.items[prover].constraints;
    return run->circuit.backend->write_constraints(output, constraints, run->options.threads,
                                                   &run->diag);
}

static bool write_values(Output *output, assigner_run *run, size_t prover) {
    FileValues values = run_values(run, prover);
    return run->circuit.backend->write_values(output, &values, run->options.threads, &run->diag);
}

static bool write_fixed_table(Output *output, assigner_run *run, size_t prover) {
    FileValues values = file_cells_fixed(run->circuit.provers.items[prover].cells, run->field);
    return run->circuit.backend->write_values(output, &values, run->options.threads, &run->diag);
}

static bool suits_run(assigner_run *run, const Kind *kind) {
    if (kind->backend && kind->backend != run->circuit.backend) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = kind->path},
                         "a run gives either a circuit and a table, or an R1CS and its witness");
    }
    return kind->contents != PRIVATE_VALUES || run_require_values(run, kind->path);
}

static bool list_files(FileList *files, assigner_run *run, const Kind *kind,
                       const assigner_outputs *outputs) {
    size_t count = kind->write_part ? run->circuit.provers.count : 1;
    for (size_t prover = 0; prover < count; prover++) {
        if (count > 1 && outputs->has_target_prover && prover != outputs->target_prover) {
            continue;
        }
        File file = {kind, prover, assigner_prover_path(kind->path, prover, count)};
        if (!file.path || !VEC_PUSH(files, file)) {
            free(file.path);
            return diag_out_of_memory(&run->diag);
        }
    }
    return true;
}

static bool open_files(assigner_run *run, Output *outputs, const File *files, size_t count) {
    const char **paths = calloc(count + 1, sizeof *paths);
    if (!paths) {
        return diag_out_of_memory(&run->diag);
    }
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        const Kind *kind = files[i].kind;
        OutputPrivacy privacy = kind->contents == PUBLIC_FACTS ? OUTPUT_PUBLIC : OUTPUT_PRIVATE;
        paths[i] = files[i].path;
        done = output_open_among(&outputs[i], paths, i, &run->sources, privacy, &run->diag);
        outputs[i].family = kind->backend && kind->backend->makes_table ? kind->path : NULL;
    }
    free((void *)paths);
    return done;
}

static bool write_files(assigner_run *run, const File *files, size_t count) {
    double start = run_begin_stage(run, STAGE_WRITE);
    Output *outputs = calloc(count + 1, sizeof *outputs);
    if (!outputs) {
        return diag_out_of_memory(&run->diag);
    }
    bool done = open_files(run, outputs, files, count);
    for (size_t i = 0; done && i < count; i++) {
        const Kind *kind = files[i].kind;
        run->seconds[STAGE_WRITE] = clock_seconds() - start;
        done = kind->write ? kind->write(&outputs[i], run)
                           : kind->write_part(&outputs[i], run, files[i].prover);
        output_flush(&outputs[i]); // the next may go to the same stream
    }
    done = done && parts_commit(outputs, count, run->circuit.provers.count, &run->diag);
    for (size_t i = 0; i < count; i++) {
        output_close(&outputs[i]);
    }
    free(outputs);
    return done;
}

static bool target_exists(assigner_run *run, const assigner_outputs *outputs) {
    size_t count = assigner_run_prover_count(run);
    return !outputs->has_target_prover || outputs->target_prover < count ||
           DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "there is no prover %u: the program uses %zu", outputs->target_prover, count);
}

assigner_status assigner_run_write(assigner_run *run, const assigner_outputs *outputs,
                                   assigner_error *error) {
    // In the order of writing: the statistics include the time that the others took.
    const Kind kinds[] = {
        {outputs->circuit, &PLONK_BACKEND, PUBLIC_FACTS, .write_part = write_constraints},
        {outputs->table, &PLONK_BACKEND, PRIVATE_VALUES, .write_part = write_values},
        {outputs->fixed_table, &PLONK_BACKEND, PUBLIC_FACTS, .write_part = write_fixed_table},
        {outputs->r1cs, &R1CS_BACKEND, PUBLIC_FACTS, .write_part = write_constraints},
        {outputs->witness, &R1CS_BACKEND, PRIVATE_VALUES, .write_part = write_values},
        {outputs->symbols, &R1CS_BACKEND, PUBLIC_FACTS, .write = write_symbols},
        {outputs->trace, NULL, PRIVATE_VALUES, .write = write_trace},
        {outputs->profile, NULL, PUBLIC_FACTS, .write = write_profile},
        {outputs->report, NULL, PUBLIC_FACTS, .write = write_report},
        {outputs->plan, NULL, PUBLIC_FACTS, .write = write_plan},
        {outputs->wasm, &R1CS_BACKEND, PUBLIC_FACTS, .write = write_wasm},
        {outputs->budget, NULL, PUBLIC_FACTS, .write = write_budget},
        {outputs->depfile, NULL, PUBLIC_FACTS, .write = write_depfile},
        {outputs->stats, NULL, MEASUREMENTS, .write = write_stats},
    };
    FileList files = {0};
    bool done = target_exists(run, outputs);
    for (size_t i = 0; done && i < COUNT_OF(kinds); i++) {
        done = !kinds[i].path ||
               (suits_run(run, &kinds[i]) && list_files(&files, run, &kinds[i], outputs));
    }
    run->outputs = outputs;
    done = done && write_files(run, files.items, files.count);
    run->outputs = NULL;
    for (size_t i = 0; i < files.count; i++) {
        free(files.items[i].path);
    }
    VEC_FREE(&files);
    run_take_error(run, error);
    return done ? ASSIGNER_OK : error->status;
}

// The trace may be what has filled the memory.
static bool take_costs_from_sample(assigner_run *run) {
    CompiledCircuit *circuit = &run->circuit;
    const TraceSample *sample = &circuit->execution.growth.sample;
    trace_free(&circuit->execution.trace);
    VEC_FREE(&circuit->costs);
    if (!VEC_RESIZE(&circuit->costs, circuit->execution.sites.count + 1)) {
        return diag_out_of_memory(&run->diag);
    }
    for (uint32_t i = 0; i < sample->count; i++) {
        circuit->costs.items[sample->sites[i]]++;
    }
    run->is_partial = true;
    return true;
}

void run_write_partial(assigner_run *run, assigner_error *error) {
    const assigner_options *options = &run->options;
    const assigner_outputs outputs = {
        .profile = options->keep_profile ? options->partial_profile : NULL,
        .report = options->keep_report ? options->partial_report : NULL};
    if (error->code != ASSIGNER_CODE_TOO_LARGE || !run->circuit.execution.growth.sample.count ||
        (!outputs.profile && !outputs.report)) {
        return;
    }
    Diag failure;
    if (take_costs_from_sample(run)) {
        assigner_run_write(run, &outputs, &failure);
    } else {
        run_take_error(run, &failure);
    }
    if (!diag_ok(&failure)) {
        assigner_diagnostic cause = diag_get(&failure, 0);
        diag_note(error, (Place){.file = cause.place.file}, "nothing is written: %s", cause.text);
        return;
    }
    const char *paths[] = {outputs.profile, outputs.report};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i]) {
            diag_note(error, (Place){.file = paths[i]}, "this shows the operations so far");
        }
    }
}
