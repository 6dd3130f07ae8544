// Writing a run's files, all or none.
#include "backend/plonk/files/files.h"

#include <string.h>

#include "api/handles.h"
#include "api/parts.h"
#include "backend/plonk/files/write_table.h"
#include "backend/r1cs/files/files.h"

typedef enum { ANY_RUN, EACH_PROVER, R1CS_RUN } Scope;

// Times and peak memory follow the private values, though a run without any may have them too.
typedef enum { PUBLIC_FACTS, MEASUREMENTS, PRIVATE_VALUES } Contents;

typedef struct {
    const char *path;
    Scope scope;
    Contents contents;
    bool (*write)(Output *output, assigner_run *run);
    bool (*write_part)(Output *output, assigner_run *run, Layout *layout);
} Kind;

typedef struct {
    const Kind *kind;
    size_t prover;
    char *path;
} File;

typedef VEC(File) FileList;

static bool write_image(Output *output, assigner_run *run, Image image) {
    return image_write(output, &image, run->options.threads, &run->diag);
}

static bool write_circuit(Output *output, assigner_run *run, Layout *layout) {
    return plonk_write_circuit(output, &layout->circuit, &run->diag);
}

static bool write_table(Output *output, assigner_run *run, Layout *layout) {
    Table table = layout_table(layout, &run->values);
    return write_image(output, run, plonk_table_image(&table));
}

static void read_fixed_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const Table *whole = source;
    if (first.kind < COLUMN_CONSTANT) {
        memset(elements, 0, count * whole->field->limbs * sizeof *elements);
    } else {
        whole->read(whole->source, first, count, elements);
    }
}

static bool write_fixed_table(Output *output, assigner_run *run, Layout *layout) {
    Table whole = layout_table(layout, &run->values);
    Table fixed = {.field = whole.field,
                   .rows = whole.rows,
                   .padded_rows = whole.padded_rows,
                   .source = &whole,
                   .read = read_fixed_cells};
    memcpy(fixed.columns, whole.columns, sizeof fixed.columns);
    return write_image(output, run, plonk_table_image(&fixed));
}

static bool write_system(Output *output, assigner_run *run) {
    return r1cs_write_system(output, &run->r1cs.system, &run->diag);
}

static bool write_witness(Output *output, assigner_run *run) {
    R1csWitness witness = r1cs_build_witness(&run->r1cs, &run->values);
    return write_image(output, run, r1cs_witness_image(&witness));
}

static bool suits_run(assigner_run *run, const Kind *kind) {
    if (kind->scope != ANY_RUN && (kind->scope == R1CS_RUN) != run->options.r1cs) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = kind->path},
                         "a run gives either a circuit and a table, or an R1CS and its witness");
    }
    return kind->contents != PRIVATE_VALUES || run_require_values(run, kind->path);
}

static bool list_files(FileList *files, assigner_run *run, const Kind *kind,
                       const assigner_outputs *outputs) {
    size_t count = kind->scope == EACH_PROVER ? run->layouts.count : 1;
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

static bool refuse_replacing(assigner_run *run, const char *path, const char *victim) {
    return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, (Place){.file = path},
                     "this output would replace %s; give it another name", victim);
}

bool run_open_output(assigner_run *run, Output *output, const char *path, OutputPrivacy privacy) {
    const char *inputs[] = {run->options.public_inputs, run->options.private_inputs};
    bool is_input = program_reads(run->program, path);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        is_input = is_input || (inputs[i] && file_same(path, inputs[i]));
    }
    return is_input ? refuse_replacing(run, path, "an input")
                    : output_open(output, path, privacy, &run->diag);
}

static bool open_file(assigner_run *run, Output *output, const File *files, size_t index) {
    const File *file = &files[index];
    for (size_t i = 0; i < index; i++) {
        if (file_same(file->path, files[i].path)) {
            return refuse_replacing(run, file->path, "another output");
        }
    }
    const Kind *kind = file->kind;
    bool done = run_open_output(run, output, file->path,
                                kind->contents == PUBLIC_FACTS ? OUTPUT_PUBLIC : OUTPUT_PRIVATE);
    output->family = kind->scope == EACH_PROVER ? kind->path : NULL;
    return done;
}

static bool write_files(assigner_run *run, const File *files, size_t count) {
    double start = run_begin_stage(run, STAGE_WRITE);
    Output *outputs = calloc(count + 1, sizeof *outputs);
    if (!outputs) {
        return diag_out_of_memory(&run->diag);
    }
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = open_file(run, &outputs[i], files, i);
    }
    for (size_t i = 0; done && i < count; i++) {
        const Kind *kind = files[i].kind;
        run_end_stage(run, STAGE_WRITE, start);
        done = kind->write
                   ? kind->write(&outputs[i], run)
                   : kind->write_part(&outputs[i], run, &run->layouts.items[files[i].prover]);
        output_flush(&outputs[i]); // the next may go to the same stream
    }
    done = done && parts_commit(outputs, count, run->layouts.count, &run->diag);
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
        {outputs->circuit, EACH_PROVER, PUBLIC_FACTS, .write_part = write_circuit},
        {outputs->table, EACH_PROVER, PRIVATE_VALUES, .write_part = write_table},
        {outputs->fixed_table, EACH_PROVER, PUBLIC_FACTS, .write_part = write_fixed_table},
        {outputs->r1cs, R1CS_RUN, PUBLIC_FACTS, .write = write_system},
        {outputs->witness, R1CS_RUN, PRIVATE_VALUES, .write = write_witness},
        {outputs->symbols, R1CS_RUN, PUBLIC_FACTS, .write = write_symbols},
        {outputs->trace, ANY_RUN, PRIVATE_VALUES, .write = write_trace},
        {outputs->profile, ANY_RUN, PUBLIC_FACTS, .write = write_profile},
        {outputs->report, ANY_RUN, PUBLIC_FACTS, .write = write_report},
        {outputs->plan, ANY_RUN, PUBLIC_FACTS, .write = write_plan},
        {outputs->stats, ANY_RUN, MEASUREMENTS, .write = write_stats},
    };
    FileList files = {0};
    bool done = target_exists(run, outputs);
    for (size_t i = 0; done && i < COUNT_OF(kinds); i++) {
        done = !kinds[i].path ||
               (suits_run(run, &kinds[i]) && list_files(&files, run, &kinds[i], outputs));
    }
    done = done && write_files(run, files.items, files.count);
    for (size_t i = 0; i < files.count; i++) {
        free(files.items[i].path);
    }
    VEC_FREE(&files);
    run_take_error(run, error);
    return done ? ASSIGNER_OK : error->status;
}
