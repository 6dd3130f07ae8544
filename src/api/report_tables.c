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
    case STEP_CALL:
    case STEP_INPUT:
    case STEP_PICK:
        return GADGET_SUPPLIED;
    case STEP_ARGUMENT:
    case STEP_ADVICE:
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

// By wire.
typedef struct {
    const uint8_t *top;
    const uint8_t **units;
} WireGadgets;

static bool find_gadgets(WireGadgets *gadgets, const CompiledCircuit *circuit, Arena *arena) {
    gadgets->top = wire_gadgets(&circuit->steps, arena);
    gadgets->units = ARENA_NEW(arena, const uint8_t *, circuit->units.count);
    bool done = gadgets->top && gadgets->units;
    for (size_t i = 0; done && i < circuit->units.count; i++) {
        gadgets->units[i] = wire_gadgets(&circuit->units.items[i].steps, arena);
        done = gadgets->units[i] != NULL;
    }
    return done;
}

static void fill_row(uint8_t *cells, const Layout *layout, size_t row, const WireGadgets *gadgets) {
    static const uint8_t LANES[STRIP_KINDS] = {
        [STRIP_RANGES] = GADGET_RANGE, [STRIP_ANDS] = GADGET_AND, [STRIP_TABLE] = GADGET_TABLE};
    uint64_t cell = row;
    for (StripKind kind = STRIP_GATES; kind < STRIP_KINDS; kind++) {
        const FileCells *file = kind == STRIP_GATES ? &layout->charged : &layout->cells;
        for (size_t i = 0; i < layout->strip_columns[kind]; i++, cells++) {
            CellOrigin origin = file_cells_origin(file, cell);
            if (origin.wire != NO_WIRE) {
                const uint8_t *by_wire =
                    origin.unit == NO_UNIT ? gadgets->top : gadgets->units[origin.unit];
                *cells = kind == STRIP_GATES ? by_wire[origin.wire] : LANES[kind];
            }
            cell += layout->padded_rows;
        }
    }
}

static ReportTable layout_map(const Layout *layout, const WireGadgets *gadgets, Arena *arena) {
    size_t columns = layout->wire_columns[COLUMN_WITNESS].count;
    uint8_t *cells = ARENA_NEW(arena, uint8_t, layout->rows *columns);
    for (size_t row = 0; cells && row < layout->rows; row++) {
        fill_row(cells + row * columns, layout, row, gadgets);
    }
    return (ReportTable){layout->rows, layout->padded_rows, columns, cells};
}

// Substitution has moved wires about, so the constraint's shape comes first.
static uint8_t constraint_gadget(const R1cs *system, const WireList *wires, size_t index,
                                 const uint8_t *by_wire) {
    const R1csTerm *terms = system->terms.items;
    const size_t *ends = system->ends.items + 3 * index;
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
        Wire wire = terms[i].wire ? wires->items[terms[i].wire] : 0;
        newest = wire > newest ? wire : newest;
    }
    uint8_t gadget = by_wire[newest];
    return gadget == GADGET_TRUTH || gadget == GADGET_ZERO_TEST ? gadget : GADGET_PRODUCT;
}

// All instances of a unit have the same gadgets.
static ReportTable system_map(const R1csBuild *build, const WireGadgets *gadgets, Arena *arena) {
    const R1cs *top = &build->system;
    size_t count = r1cs_size(top).constraints;
    uint8_t *cells = ARENA_NEW(arena, uint8_t, count);
    for (size_t i = 0; cells && i < r1cs_constraint_count(top); i++) {
        cells[i] = constraint_gadget(top, &build->wires, i, gadgets->top);
    }
    for (size_t i = 0; cells && i < top->units.count; i++) {
        const R1csUnit *unit = &top->units.items[i];
        uint8_t *first = cells + unit->first_constraint;
        size_t length = r1cs_constraint_count(&unit->system);
        for (size_t k = 0; k < length * unit->instance_count; k++) {
            first[k] = k < length ? constraint_gadget(&unit->system, &build->unit_wires.items[i], k,
                                                      gadgets->units[i])
                                  : first[k - length];
        }
    }
    return (ReportTable){count, count, 1, cells};
}

bool gather_tables(Report *report, const assigner_run *run, Arena *arena) {
    size_t provers = assigner_run_prover_count(run);
    size_t count = provers < REPORT_MOST_TABLES ? provers : REPORT_MOST_TABLES;
    ReportTable *tables = ARENA_NEW(arena, ReportTable, count);
    WireGadgets gadgets;
    bool done = tables && find_gadgets(&gadgets, &run->circuit, arena);
    for (size_t i = 0; done && i < count; i++) {
        tables[i] = run_r1cs(run) ? system_map(run_r1cs(run), &gadgets, arena)
                                  : layout_map(run_layout(run, i), &gadgets, arena);
        done = tables[i].gadgets != NULL;
    }
    report->tables = tables;
    report->table_count = count;
    report->tables_left_out = provers - count;
    return done;
}
