// Lookups. A value runs down its lane, losing a chunk of K bits per row: z, z >> K, z >> 2K. Each
// row looks up z - step * (the z below), where `step` is a constant column that all lanes share:
// 2^K, and 0 on a value's last row. It is also 0 wherever the selector is, so the lookup keeps its
// degree of 2 when halo2 multiplies it by the selector.
//
// One answer, for a range check: the rows make z the sum of chunks below 2^K. If the top chunk has
// only w < K bits, it is written twice and the first step is 1 - 2^(K-w), which looks up the chunk
// times 2^(K-w). That product is below 2^2K, so it cannot wrap, and is below 2^K only if the chunk
// is below 2^w.
//
// One answer, for AND: three values run side by side and look their chunks up together. The chunks
// of an operand spell a number below the modulus, so they are its digits, and they fix the
// result's.
#include "backend/plonk/layout/placer.h"

enum { WIDEST_LANE = 3 };

typedef struct {
    Wire wires[WIDEST_LANE];
    uint32_t bits;
} Check;

typedef struct {
    Placer *placer;
    StripKind kind;
    Strip strip;
    uint32_t first_column;
    uint32_t selector;
    uint32_t steps; // the constant column
} Lanes;

static size_t check_count(const Builder *builder, StripKind kind) {
    size_t counts[] = {0, builder->ranges.count, builder->ands.count, builder->table_checks.count};
    return counts[kind];
}

static Check check_at(const Builder *builder, StripKind kind, size_t index) {
    if (kind == STRIP_RANGES) {
        return (Check){{builder->ranges.items[index].wire}, builder->ranges.items[index].bits};
    }
    if (kind == STRIP_ANDS) {
        AndCheck check = builder->ands.items[index];
        return (Check){{check.left, check.right, check.result}, check.bits};
    }
    TableCheck check = builder->table_checks.items[index];
    return (Check){{check.entry, check.value}, 0};
}

static void table_entry(const Lanes *lanes, uint32_t index, Num entry[WIDEST_LANE]) {
    uint32_t low = index & ((1U << lanes->strip.chunk_bits) - 1);
    uint32_t high = index >> lanes->strip.chunk_bits;
    entry[0] = num_small(lanes->kind == STRIP_ANDS ? low : index);
    entry[1] = lanes->kind == STRIP_TABLE ? builder_table(lanes->placer->builder)->items[index]
                                          : num_small(high);
    entry[2] = num_small(low & high);
}

// The prover allows an entry to repeat directly below itself, so the last one fills its column.
static void add_table(const Lanes *lanes) {
    Placer *placer = lanes->placer;
    Circuit *circuit = &placer->layout->circuit;
    uint32_t width = lane_columns(lanes->kind);
    uint32_t rows = (uint32_t)lanes->strip.table_rows;
    uint32_t last = (uint32_t)lanes->strip.entries - 1;
    uint32_t folds = last / rows + 1;
    uint32_t first = placer_add_columns(placer, COLUMN_CONSTANT, folds * width);
    LookupTable table = {placer_add_columns(placer, COLUMN_SELECTOR, 1),
                         width,
                         {(uint32_t)circuit->cells.count, folds * width}};
    for (uint32_t i = 0; i < folds * width; i++) {
        PLACER_PUSH(placer, &circuit->cells, cell_at(COLUMN_CONSTANT, first + i, 0));
    }
    PLACER_PUSH(placer, &circuit->tables, table);
    uint32_t top = rules_of_all_provers().first_table_row;
    for (uint32_t row = top; row < top + rows; row++) {
        placer_set_fixed(placer, cell_at(COLUMN_SELECTOR, table.selector, row), NUM_ONE);
    }
    for (uint32_t index = 0; index < folds * rows; index++) {
        Num entry[WIDEST_LANE];
        table_entry(lanes, index < last ? index : last, entry);
        for (uint32_t i = 0; i < width; i++) {
            Cell cell =
                cell_at(COLUMN_CONSTANT, first + index / rows * width + i, top + index % rows);
            placer_set_fixed(placer, cell, entry[i]);
        }
    }
}

// Refers to the table that is added next.
static void add_lookup_gate(const Lanes *lanes) {
    Placer *placer = lanes->placer;
    Circuit *circuit = &placer->layout->circuit;
    uint32_t width = lane_columns(lanes->kind);
    PLACER_PUSH(
        placer, &circuit->lookup_gates,
        (LookupGate){lanes->selector, {(uint32_t)circuit->lookups.count, lanes->strip.lanes}});
    for (uint32_t i = 0; i < lanes->strip.lanes * width; i++) {
        if (i % width == 0) {
            Span inputs = {(uint32_t)circuit->expressions.count, width};
            PLACER_PUSH(placer, &circuit->lookups,
                        (Lookup){(uint32_t)circuit->tables.count, inputs});
        }
        Cell here = cell_at(COLUMN_WITNESS, lanes->first_column + i, 0);
        Cell scaled_below[] = {cell_at(COLUMN_CONSTANT, lanes->steps, 0),
                               cell_at(COLUMN_WITNESS, lanes->first_column + i, 1)};
        uint32_t value = placer_term(placer, NUM_ONE, &here, 1);
        if (lanes->kind != STRIP_TABLE) {
            placer_binary(placer, EXPR_SUB, value, placer_term(placer, NUM_ONE, scaled_below, 2));
        }
        placer_end_expression(placer);
    }
}

static uint32_t check_rows(const Lanes *lanes, uint32_t bits) {
    return lanes->kind == STRIP_TABLE ? 1 : lane_rows(lanes->kind, bits, lanes->strip.chunk_bits);
}

static bool repeats_top(const Lanes *lanes, uint32_t bits) {
    return lanes->kind == STRIP_RANGES && bits % lanes->strip.chunk_bits;
}

static void set_fixed_rows(const Lanes *lanes, uint32_t bits, uint32_t row) {
    uint32_t chunk = lanes->strip.chunk_bits;
    uint32_t rows = check_rows(lanes, bits);
    for (uint32_t i = 0; i < rows; i++) {
        placer_set_fixed(lanes->placer, cell_at(COLUMN_SELECTOR, lanes->selector, row + i),
                         NUM_ONE);
        if (i + 1 < rows) {
            bool is_top = i + 2 == rows && repeats_top(lanes, bits);
            int64_t step =
                is_top ? 1 - ((int64_t)1 << (chunk - bits % chunk)) : (int64_t)1 << chunk;
            placer_set_fixed(lanes->placer, cell_at(COLUMN_CONSTANT, lanes->steps, row + i),
                             num_small(step));
        }
    }
}

static void place_value(const Lanes *lanes, Wire wire, uint32_t bits, uint32_t column,
                        uint32_t row) {
    Placer *placer = lanes->placer;
    uint32_t chunks = check_rows(lanes, bits) - repeats_top(lanes, bits);
    for (uint32_t i = 0; i < chunks; i++) {
        placer_set_wire(placer, cell_at(COLUMN_WITNESS, column, row + i), wire,
                        i * lanes->strip.chunk_bits);
    }
    if (repeats_top(lanes, bits)) {
        Cell repeat = cell_at(COLUMN_WITNESS, column, row + chunks);
        placer_set_wire(placer, repeat, wire, (chunks - 1) * lanes->strip.chunk_bits);
        if (chunks > 1) {
            PLACER_PUSH(placer, &placer->layout->circuit.copies,
                        (Copy){cell_at(COLUMN_WITNESS, column, row + chunks - 1), repeat});
        }
    }
}

static void place_check(const Lanes *lanes, Check check, uint32_t lane, uint32_t row) {
    uint32_t width = lane_columns(lanes->kind);
    builder_charge(lanes->placer->builder, check.wires[width - 1],
                   (uint64_t)width * check_rows(lanes, check.bits));
    for (uint32_t i = 0; i < width; i++) {
        place_value(lanes, check.wires[i], check.bits, lanes->first_column + lane * width + i, row);
    }
}

// Checks of one width run side by side. Returns the row after them, and finds the next width.
static uint32_t place_width(const Lanes *lanes, uint32_t *bits, uint32_t row) {
    const Builder *builder = lanes->placer->builder;
    uint32_t next_bits = UINT32_MAX;
    uint32_t lane = 0;
    Check last = {0};
    for (size_t i = 0; i < check_count(builder, lanes->kind); i++) {
        Check check = check_at(builder, lanes->kind, i);
        next_bits = check.bits > *bits && check.bits < next_bits ? check.bits : next_bits;
        if (check.bits != *bits) {
            continue;
        }
        if (lane == 0) {
            set_fixed_rows(lanes, *bits, row);
        }
        last = check;
        place_check(lanes, check, lane, row);
        lane = (lane + 1) % lanes->strip.lanes;
        row += lane ? 0 : check_rows(lanes, *bits);
    }
    // The last check repeats to fill its row.
    for (uint32_t spare = lane; lane && spare < lanes->strip.lanes; spare++) {
        place_check(lanes, last, spare, row);
    }
    row += lane ? check_rows(lanes, *bits) : 0;
    *bits = next_bits;
    return row;
}

void place_lanes(Placer *placer, StripKind kind, Strip strip) {
    if (!strip.lanes) {
        return;
    }
    Lanes lanes = {.placer = placer, .kind = kind, .strip = strip};
    lanes.first_column =
        placer_add_columns(placer, COLUMN_WITNESS, strip.lanes * lane_columns(kind));
    lanes.selector = placer_add_columns(placer, COLUMN_SELECTOR, 1);
    lanes.steps = placer_add_columns(placer, COLUMN_CONSTANT, kind != STRIP_TABLE);
    add_lookup_gate(&lanes);
    add_table(&lanes);
    for (uint32_t bits = 0, row = 0; bits != UINT32_MAX;) {
        row = place_width(&lanes, &bits, row);
    }
}
