// The gadget of each cell or constraint. A gate belongs to the gadget that made its newest wire.
#include <string.h>

#include "api/report_data.h"

static Gadget step_gadget(const Step *step) {
    switch (step->kind) {
    case STEP_COMPUTE:
        return step->source.left ? GADGET_PRODUCT : GADGET_LINEAR;
    case STEP_SPLIT:
        return GADGET_SPLIT;
    case STEP_IS_ZERO:
    case STEP_INVERT:
        return GADGET_ZERO_TEST;
    case STEP_AND:
        return GADGET_AND;
    case STEP_BITWISE:
    case STEP_BIT:
        return GADGET_TRUTH;
    case STEP_TABLE:
        return GADGET_TABLE;
    case STEP_INPUT:
    case STEP_PICK:
        return GADGET_SUPPLIED;
    case STEP_ARGUMENT:
    case STEP_ADVICE:
    case STEP_CALL:
    case STEP_REQUIRE:
        break;
    }
    return GADGET_NONE;
}

static const uint8_t *wire_gadgets(const Steps *steps, Arena *arena) {
    uint8_t *gadgets = ARENA_NEW(arena, uint8_t, steps->wire_count);
    for (size_t i = 0; gadgets && i < steps->count; i++) {
        const Step *step = &steps->items[i];
        for (uint32_t wire = 0; wire < step_wire_count(step); wire++) {
            gadgets[step->wire + wire] = (uint8_t)step_gadget(step);
        }
    }
    return gadgets;
}

static void fill_row(uint8_t *cells, const Layout *layout, size_t row, const uint8_t *by_wire) {
    static const uint8_t LANES[STRIP_KINDS] = {
        [STRIP_RANGES] = GADGET_RANGE, [STRIP_ANDS] = GADGET_AND, [STRIP_TABLE] = GADGET_TABLE};
    uint64_t cell = row;
    for (StripKind kind = STRIP_GATES; kind < STRIP_KINDS; kind++) {
        const FileCells *file = kind == STRIP_GATES ? &layout->charged : &layout->cells;
        for (size_t i = 0; i < layout->strip_columns[kind]; i++, cells++) {
            CellOrigin origin = file_cells_origin(file, cell);
            if (origin.wire != NO_WIRE && origin.unit == NO_UNIT) {
                *cells = kind == STRIP_GATES ? by_wire[origin.wire] : LANES[kind];
            }
            cell += layout->padded_rows;
        }
    }
}

static ReportTable layout_map(const Layout *layout, const uint8_t *by_wire, Arena *arena) {
    size_t columns = layout->wire_columns[COLUMN_WITNESS].count;
    uint8_t *cells = ARENA_NEW(arena, uint8_t, layout->rows *columns);
    for (size_t row = 0; cells && row < layout->rows; row++) {
        fill_row(cells + row * columns, layout, row, by_wire);
    }
    return (ReportTable){layout->rows, layout->padded_rows, columns, cells};
}

// Substitution has moved wires about, so the constraint's shape comes first.
static uint8_t constraint_gadget(const R1csBuild *build, size_t index, const uint8_t *by_wire) {
    const R1csTerm *terms = build->system.terms.items;
    const size_t *ends = build->system.ends.items + 3 * index;
    size_t start = index ? ends[-1] : 0;
    size_t length = ends[0] - start;
    if (!length || ends[1] == ends[0]) {
        return GADGET_LINEAR;
    }
    if (ends[1] - ends[0] == length && ends[2] - ends[1] == length &&
        memcmp(terms + start, terms + start + length, 2 * length * sizeof *terms) == 0) {
        return GADGET_RANGE; // x * x = x
    }
    Wire newest = 0;
    for (size_t i = start; i < ends[2]; i++) {
        Wire wire = terms[i].wire ? build->wires.items[terms[i].wire] : 0;
        newest = wire > newest ? wire : newest;
    }
    uint8_t gadget = by_wire[newest];
    return gadget == GADGET_TRUTH || gadget == GADGET_ZERO_TEST ? gadget : GADGET_PRODUCT;
}

static ReportTable system_map(const R1csBuild *build, const uint8_t *by_wire, Arena *arena) {
    size_t count = r1cs_constraint_count(&build->system);
    uint8_t *cells = ARENA_NEW(arena, uint8_t, count);
    for (size_t i = 0; cells && i < count; i++) {
        cells[i] = constraint_gadget(build, i, by_wire);
    }
    return (ReportTable){count, count, 1, cells};
}

bool gather_tables(Report *report, const assigner_run *run, Arena *arena) {
    size_t provers = assigner_run_prover_count(run);
    size_t count = provers < REPORT_MOST_TABLES ? provers : REPORT_MOST_TABLES;
    ReportTable *tables = ARENA_NEW(arena, ReportTable, count);
    const uint8_t *by_wire = wire_gadgets(&run->circuit.steps, arena);
    bool done = tables && by_wire;
    for (size_t i = 0; done && i < count; i++) {
        tables[i] = run_r1cs(run) ? system_map(run_r1cs(run), by_wire, arena)
                                  : layout_map(run_layout(run, i), by_wire, arena);
        done = tables[i].gadgets != NULL;
    }
    report->tables = tables;
    report->table_count = count;
    report->tables_left_out = provers - count;
    return done;
}
