#include "backend/plonk/circuit.h"

#include "circuit/file_cells.h"

void circuit_free(Circuit *circuit) {
    VEC_FREE(&circuit->coefficients);
    VEC_FREE(&circuit->cells);
    VEC_FREE(&circuit->nodes);
    VEC_FREE(&circuit->expressions);
    VEC_FREE(&circuit->gates);
    VEC_FREE(&circuit->lookups);
    VEC_FREE(&circuit->lookup_gates);
    VEC_FREE(&circuit->tables);
    VEC_FREE(&circuit->copies);
    VEC_FREE(&circuit->public_sizes);
}

static void read_cells(const void *source, Cell first, uint32_t count, Limb *elements) {
    const FileValues *values = source;
    uint64_t column = first.column;
    for (uint32_t kind = 0; kind < first.kind; kind++) {
        column += values->shape.columns[kind];
    }
    values->read(values, column * values->shape.padded_rows + (uint32_t)first.row, count, elements);
}

Table plonk_table(const FileValues *values) {
    const uint32_t *columns = values->shape.columns;
    return (Table){.field = values->field,
                   .columns = {columns[0], columns[1], columns[2], columns[3]},
                   .rows = values->shape.rows,
                   .padded_rows = values->shape.padded_rows,
                   .source = values,
                   .read = read_cells};
}
