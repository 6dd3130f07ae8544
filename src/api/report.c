// The report of a run. It takes nothing that differs between runs with the same public values: no
// time, no memory use, and no name of an input file.
#include "api/report_data.h"

enum { SIZE_COUNT = ASSIGNER_SIZE_TERMS + 1, LONGEST_MODULUS = 16 * FIELD_MAX_LIMBS + 16 };

static size_t list_sizes(ReportSize sizes[SIZE_COUNT], const assigner_run *run) {
    if (run->is_partial) {
        sizes[0] = (ReportSize){"operations_so_far", run_profile_size(run)};
        return 1;
    }
    size_t count = 0;
    const Backend *backend = run->circuit.backend;
    for (assigner_size size = backend->first_size; size <= backend->last_size; size++) {
        sizes[count++] = (ReportSize){assigner_size_name(size), run_total_size(run, size)};
    }
    return count;
}

bool write_report(Output *output, assigner_run *run) {
    const assigner_options *options = &run->options;
    if (!options->keep_report) {
        return DIAG_FAIL(&run->diag, ASSIGNER_BAD_INPUT, NOWHERE,
                         "a report can be written only for a run with keep_report");
    }
    const char *inputs[] = {options->public_inputs, options->private_inputs};
    ReportSize sizes[SIZE_COUNT];
    char modulus[LONGEST_MODULUS];
    (void)gmp_snprintf(modulus, sizeof modulus, "modulo %#Zx", run->field->modulus);
    Report report = {.entry = run->entry->source_name,
                     .field = run->field->name ? run->field->name : modulus,
                     .is_r1cs = !run->circuit.backend->makes_table,
                     .is_partial = run->is_partial,
                     .size = run_profile_size(run),
                     .sizes = sizes,
                     .size_count = list_sizes(sizes, run),
                     .programs = {run->program->paths, run->program->path_count},
                     .inputs = {inputs, COUNT_OF(inputs)}};
    Arena arena = {0};
    Text page = {0};
    bool done = gather_sites(&report, run, &arena) &&
                (run->is_partial ||
                 (gather_tables(&report, run, &arena) && gather_values(&report, run, &arena)));
    if (done) {
        report_write(&page, &report);
        output_write(output, page.items, page.count);
    }
    done = done && !page.failed && diag_ok(&run->diag);
    text_free(&page);
    arena_free(&arena);
    return done || diag_out_of_memory(&run->diag);
}
