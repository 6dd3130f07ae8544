// How large a run's circuits are.
#include "api/handles.h"

size_t assigner_run_prover_count(const assigner_run *run) {
    return run->options.r1cs ? 1 : run->layouts.count;
}

const char *assigner_size_name(assigner_size size) {
    static const char *const NAMES[] = {"rows",
                                        "padded_rows",
                                        "witness_columns",
                                        "public_columns",
                                        "constant_columns",
                                        "selector_columns",
                                        "gates",
                                        "lookups",
                                        "copy_constraints",
                                        "constraints",
                                        "wires",
                                        "terms"};
    return (size_t)size < COUNT_OF(NAMES) ? NAMES[size] : NULL;
}

static uint64_t layout_size(Layout *layout, const Values *values, assigner_size size) {
    Table table = layout_table(layout, values);
    const uint64_t sizes[] = {table.rows,
                              table.padded_rows,
                              table.columns[COLUMN_WITNESS],
                              table.columns[COLUMN_PUBLIC],
                              table.columns[COLUMN_CONSTANT],
                              table.columns[COLUMN_SELECTOR],
                              layout->circuit.gates.count,
                              layout->circuit.lookups.count,
                              layout->circuit.copies.count};
    return (size_t)size < COUNT_OF(sizes) ? sizes[size] : 0;
}

static uint64_t system_size(const R1cs *system, assigner_size size) {
    const uint64_t sizes[] = {[ASSIGNER_SIZE_CONSTRAINTS] = r1cs_constraint_count(system),
                              [ASSIGNER_SIZE_WIRES] = system->wires,
                              [ASSIGNER_SIZE_TERMS] = system->terms.count};
    return (size_t)size < COUNT_OF(sizes) ? sizes[size] : 0;
}

uint64_t assigner_run_size(const assigner_run *run, size_t prover, assigner_size size) {
    if (prover >= assigner_run_prover_count(run)) {
        return 0;
    }
    return run->options.r1cs ? system_size(&run->r1cs.system, size)
                             : layout_size(&run->layouts.items[prover], &run->values, size);
}

uint64_t run_total_size(const assigner_run *run, assigner_size size) {
    bool is_width = size >= ASSIGNER_SIZE_WITNESS_COLUMNS && size <= ASSIGNER_SIZE_SELECTOR_COLUMNS;
    uint64_t sum = 0;
    uint64_t most = 0;
    for (size_t i = 0; i < assigner_run_prover_count(run); i++) {
        uint64_t value = assigner_run_size(run, i, size);
        sum += value;
        most = value > most ? value : most;
    }
    return is_width ? most : sum;
}
