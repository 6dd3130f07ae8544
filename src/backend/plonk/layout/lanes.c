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

static void set_fixed_rows(const Lanes *lanes, const Band *band, uint32_t bits) {
    Placer *placer = lanes->placer;
    const Num on = NUM_ONE;
    placer_repeat(placer, cell_at(COLUMN_SELECTOR, lanes->selector, band->first_row), &on, 1, 0,
                  band_groups(band) * band->height);
    uint32_t chunk = lanes->strip.chunk_bits;
    uint32_t count = band->height - 1;
    Num *steps = count ? placer_allocate(placer, count, sizeof *steps) : NULL;
    if (!steps) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        steps[i] = num_small((int64_t)1 << chunk);
    }
    if (band->repeats_top) {
        steps[count - 1] = num_small(1 - ((int64_t)1 << (chunk - bits % chunk)));
    }
    placer_repeat(placer, cell_at(COLUMN_CONSTANT, lanes->steps, band->first_row), steps, count, 1,
                  band_groups(band));
}

// The bits that a value has lost by this row of its check.
static uint32_t shift_at(const Lanes *lanes, const Band *band, uint32_t row) {
    return (row - (band->repeats_top && row + 1 == band->height)) * lanes->strip.chunk_bits;
}

static void place_in_top(const Lanes *lanes, Band *band, Check check) {
    Placer *placer = lanes->placer;
    builder_charge(placer->builder, check.wires[band->columns - 1], band->cell_count);
    SlotCursor slot = band_slot(band, band->used++);
    for (uint32_t i = 0; i < band->columns; i++) {
        for (uint32_t row = 0; row < band->height; row++) {
            placer_set_wire(placer, cell_at(COLUMN_WITNESS, slot.column + i, slot.row + row),
                            check.wires[i], shift_at(lanes, band, row));
        }
    }
    // Without a shift, the two are tied as cells of one wire.
    uint32_t last = band->height - 1;
    if (band->repeats_top && shift_at(lanes, band, last)) {
        PLACER_PUSH(placer, &placer->layout->circuit.copies,
                    (Copy){cell_at(COLUMN_WITNESS, slot.column, slot.row + last - 1),
                           cell_at(COLUMN_WITNESS, slot.column, slot.row + last)});
    }
}

// False if the unit has no check of that width.
static bool place_in_unit(const Lanes *lanes, Band *band, Body body, uint32_t bits) {
    size_t checks = body.instances ? check_count(body.builder, lanes->kind) : 0;
    uint32_t count = 0;
    for (size_t i = 0; i < checks; i++) {
        count += check_at(body.builder, lanes->kind, i).bits == bits;
    }
    size_t length = (size_t)count * band->cell_count;
    WireCell *cells = count ? placer_allocate(lanes->placer, length, sizeof *cells) : NULL;
    if (!cells) {
        return false;
    }
    for (size_t i = 0, next = 0; i < checks; i++) {
        Check check = check_at(body.builder, lanes->kind, i);
        if (check.bits != bits) {
            continue;
        }
        builder_charge(body.builder, check.wires[band->columns - 1], band->cell_count);
        for (uint32_t row = 0; row < band->height; row++) {
            for (uint32_t column = 0; column < band->columns; column++) {
                cells[next++] = (WireCell){check.wires[column] + 1, shift_at(lanes, band, row)};
            }
        }
    }
    place_run(lanes->placer, band, (Run){.unit = body.unit, .count = count, .cells = cells});
    return true;
}

// Checks of one width run side by side, and the last repeats to fill its row. Returns the row after
// them.
static uint32_t place_width(const Lanes *lanes, uint32_t bits, uint32_t row) {
    const Builder *top = lanes->placer->builder;
    Band band = {.first_column = lanes->first_column,
                 .first_row = row,
                 .columns = lane_columns(lanes->kind),
                 .height = check_rows(lanes, bits),
                 .slots = lanes->strip.lanes,
                 .cell_count = lane_columns(lanes->kind) * check_rows(lanes, bits),
                 .has_lanes = true,
                 .repeats_top = repeats_top(lanes, bits)};
    Check last = {0};
    for (size_t i = 0; i < check_count(top, lanes->kind); i++) {
        Check check = check_at(top, lanes->kind, i);
        if (check.bits == bits) {
            last = check;
            place_in_top(lanes, &band, check);
        }
    }
    bool ends_in_unit = false;
    for (size_t i = 1; i < body_count(top); i++) {
        ends_in_unit |= place_in_unit(lanes, &band, body_at(top, i), bits);
    }
    if (ends_in_unit) {
        fill_last_group(lanes->placer, &band);
    }
    while (band.used % band.slots) {
        place_in_top(lanes, &band, last);
    }
    set_fixed_rows(lanes, &band, bits);
    return row + band_groups(&band) * band.height;
}

// The least width of a check from `least` on, or UINT32_MAX.
static uint32_t next_width(const Lanes *lanes, uint32_t least) {
    const Builder *top = lanes->placer->builder;
    uint32_t next = UINT32_MAX;
    for (size_t i = 0; i < body_count(top); i++) {
        Body body = body_at(top, i);
        for (size_t k = 0; body.instances && k < check_count(body.builder, lanes->kind); k++) {
            uint32_t bits = check_at(body.builder, lanes->kind, k).bits;
            next = bits >= least && bits < next ? bits : next;
        }
    }
    return next;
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
    uint32_t row = 0;
    for (uint32_t bits = next_width(&lanes, 0); bits != UINT32_MAX;
         bits = next_width(&lanes, bits + 1)) {
        row = place_width(&lanes, bits, row);
    }
}
