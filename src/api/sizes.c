// How large a run's circuits are.
#include "api/handles.h"

size_t assigner_run_prover_count(const assigner_run *run) {
    return run->circuit.provers.count;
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

uint64_t assigner_run_size(const assigner_run *run, size_t prover, assigner_size size) {
    if (prover >= assigner_run_prover_count(run)) {
        return 0;
    }
    return run->circuit.backend->size(run->circuit.provers.items[prover].constraints, size);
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
