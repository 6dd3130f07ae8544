#include "backend/plonk/cells.h"
#include "backend/plonk/files/files.h"
#include "backend/plonk/files/reader.h"

typedef bool ReadItem(FileReader *reader, Circuit *circuit);

#define APPEND(reader, vec, item) (VEC_PUSH(vec, item) || diag_out_of_memory((reader)->file.diag))

static bool read_span(FileReader *reader, Circuit *circuit, ReadItem *read_item, Span *span) {
    if (!reader_count(reader, &span->count, STORED_COUNT_SIZE)) {
        return false;
    }
    for (uint32_t i = 0; i < span->count; i++) {
        if (!read_item(reader, circuit)) {
            return false;
        }
    }
    return true;
}

static bool read_list(FileReader *reader, Circuit *circuit, ReadItem *read_item) {
    return read_span(reader, circuit, read_item, &(Span){0});
}

static bool read_selector(FileReader *reader, uint32_t *selector) {
    return reader_number(reader, selector, 8, 0, PLONK_MAX_COLUMN, "a selector column");
}

static bool read_gate(FileReader *reader, Circuit *circuit) {
    Gate gate = {.constraints.first = (uint32_t)circuit->expressions.count};
    return read_selector(reader, &gate.selector) &&
           read_span(reader, circuit, reader_expression, &gate.constraints) &&
           APPEND(reader, &circuit->gates, gate);
}

static bool read_copy(FileReader *reader, Circuit *circuit) {
    Copy copy = {0};
    return reader_cell(reader, &copy.first, CELL_IN_COPY) &&
           reader_cell(reader, &copy.second, CELL_IN_COPY) &&
           APPEND(reader, &circuit->copies, copy);
}

static bool read_lookup(FileReader *reader, Circuit *circuit) {
    Lookup lookup = {.inputs.first = (uint32_t)circuit->expressions.count};
    if (!reader_number(reader, &lookup.table, 8, 1, INT32_MAX, "a lookup's table")) {
        return false;
    }
    lookup.table--;
    return read_span(reader, circuit, reader_expression, &lookup.inputs) &&
           APPEND(reader, &circuit->lookups, lookup);
}

static bool read_lookup_gate(FileReader *reader, Circuit *circuit) {
    LookupGate gate = {.lookups.first = (uint32_t)circuit->lookups.count};
    return read_selector(reader, &gate.selector) &&
           read_span(reader, circuit, read_lookup, &gate.lookups) &&
           APPEND(reader, &circuit->lookup_gates, gate);
}

static bool read_lookup_table(FileReader *reader, Circuit *circuit) {
    LookupTable table = {0};
    return read_selector(reader, &table.selector) &&
           reader_number(reader, &table.width, 8, 0, INT32_MAX, "a lookup table's width") &&
           reader_cells(reader, &table.columns, circuit, CELL_IN_TABLE) &&
           APPEND(reader, &circuit->tables, table);
}

static bool read_public_size(FileReader *reader, Circuit *circuit) {
    uint32_t size = 0;
    return reader_number(reader, &size, 8, 0, INT32_MAX, "a public column's length") &&
           APPEND(reader, &circuit->public_sizes, size);
}

// Spans count in 32 bits. A longer array has been numbered wrongly, and must not be used.
static bool spans_fit(const Circuit *circuit, const char *path, Diag *diag) {
    return (circuit->cells.count <= INT32_MAX && circuit->nodes.count <= INT32_MAX &&
            circuit->lookups.count <= INT32_MAX) ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = path},
                     "the gates have more than 2^31 parts");
}

bool plonk_read_circuit(Circuit *circuit, const char *path, Diag *diag) {
    FileReader reader;
    bool ok = reader_open(&reader, circuit->field, path, diag) &&
              read_list(&reader, circuit, read_gate) && read_list(&reader, circuit, read_copy) &&
              read_list(&reader, circuit, read_lookup_gate) &&
              read_list(&reader, circuit, read_lookup_table) &&
              read_list(&reader, circuit, read_public_size) && file_view_at_end(&reader.file) &&
              spans_fit(circuit, path, diag);
    file_view_close(&reader.file);
    return ok;
}
