// Places the instances of units. Their cells are never listed: each column walks through the cells
// of one instance again and again.
//
// One answer: an instance has the gates and checks that its unit's constraints would have in the
// top, on cells of its own. Each cell of a port or a result is tied as a cell of the caller's wire,
// and no fused gate substitutes either. Each constant or fixed wire is tied to the top's cell for
// that value. So the copy constraints join exactly the cells of each wire of the flat circuit.
#include <inttypes.h>
#include <string.h>

#include "backend/plonk/layout/placer.h"

// Which of a group's cells, counted slot after slot, one column has.
typedef struct {
    uint32_t column;
    uint32_t first;
    uint32_t count;
} Thread;

static Thread thread_at(const Band *band, uint32_t index) {
    uint32_t cells = band->has_lanes ? band->cell_count : band->slots * band->cell_count;
    uint32_t within = index % band->columns;
    return (Thread){band->first_column + index, index / band->columns * cells + within,
                    within < cells ? (uint32_t)divide_up(cells - within, band->columns) : 0};
}

// The column's rows that belong to the slots before this one. A gap goes with the cell above it.
static uint32_t rows_before(const Band *band, Thread thread, uint64_t slot) {
    uint32_t cell = (uint32_t)(slot % band->slots) * band->cell_count;
    uint64_t rows = cell > thread.first ? divide_up(cell - thread.first, band->columns) : 0;
    bool is_past = cell && rows >= thread.count;
    return (uint32_t)(slot / band->slots * band->height + (is_past ? band->height : rows));
}

// Slots of a band, from `first` up to `end`, which take the run's cells from that `item` on.
typedef struct {
    uint64_t first;
    uint64_t end;
    uint64_t item;
} Slots;

static void walk_column(Placer *placer, const Run *run, Thread thread, Slots slots) {
    const Band *band = &run->band;
    uint32_t group_cells = band->slots * band->cell_count;
    uint32_t end = rows_before(band, thread, slots.end);
    for (uint32_t row = rows_before(band, thread, slots.first); row < end;) {
        // A walk starts with a whole group, so the rest of a begun one is a walk of its own.
        uint32_t begun = row % band->height;
        uint32_t rows =
            begun && band->height - begun < end - row ? band->height - begun : end - row;
        uint64_t cell = (uint64_t)(row / band->height) * group_cells + thread.first +
                        (uint64_t)begun * band->columns;
        Stretch stretch = {.first = cell_at(COLUMN_WITNESS, thread.column, band->first_row + row),
                           .span.count = rows};
        if (thread.count) {
            stretch.payers = run->payers;
            stretch.span.cells = run->cells;
            stretch.span.walk =
                (CellWalk){.length = run->count * band->cell_count,
                           .unit = run->unit,
                           .first = cell - slots.first * band->cell_count + slots.item,
                           .stride = group_cells,
                           .step = band->columns,
                           .take = thread.count - begun,
                           .gap = band->height - thread.count};
        }
        PLACER_PUSH(placer, &placer->stretches, stretch);
        placer->skipped[thread.column] += rows;
        row += rows;
    }
}

static void walk_slots(Placer *placer, const Run *run, Slots slots) {
    uint32_t columns = run->band.columns * (run->band.has_lanes ? run->band.slots : 1);
    for (uint32_t i = 0; i < columns; i++) {
        walk_column(placer, run, thread_at(&run->band, i), slots);
    }
}

static uint64_t run_slots(const Placer *placer, const Run *run) {
    return (uint64_t)run->count * placer->builder->units[run->unit].instance_count;
}

void place_run(Placer *placer, Band *band, Run run) {
    run.band = *band;
    band->used += run_slots(placer, &run);
    walk_slots(placer, &run, (Slots){run.band.used, band->used, 0});
    PLACER_PUSH(placer, &placer->runs, run);
}

void fill_last_group(Placer *placer, Band *band) {
    if (!diag_ok(placer->builder->diag)) {
        return;
    }
    Run *run = &VEC_LAST(&placer->runs);
    uint64_t last = (run_slots(placer, run) - 1) * band->cell_count;
    for (; band->used % band->slots; band->used++, run->repeats++) {
        walk_slots(placer, run, (Slots){band->used, band->used + 1, last});
    }
}

// A unit's wire that must equal a constant, and the cell that holds it.
typedef struct {
    Wire wire;
    Cell cell;
} Pin;

typedef struct {
    VEC(const Run *) runs;
    VEC(Pin) pins;
    // By wire: its place in `last_cells`. For a port or a result, that is the caller's wire.
    WireList names;
    uint32_t tied; // instances so far
} UnitTies;

static void add_pins(Placer *placer, UnitTies *ties, const Fixed *wires, size_t count) {
    Builder *top = placer->builder;
    for (size_t i = 0; i < count; i++) {
        Fixed wanted = {.value = builder_reduce(top, wires[i].value)};
        const Fixed *constant = INTERN_FIND(&top->constants, &wanted, value, value);
        Cell cell = constant_cell(placer, (uint32_t)(constant - top->constants.items));
        PLACER_PUSH(placer, &ties->pins, (Pin){wires[i].wire, cell});
    }
}

static void prepare_unit(Placer *placer, UnitTies *ties, const Builder *unit) {
    uint32_t first = builder_wire_count(placer->builder);
    uint32_t count = builder_wire_count(unit);
    size_t places = larger_count(placer->last_cells.count, (size_t)first + count);
    if (!VEC_RESIZE(&ties->names, count) || !VEC_RESIZE(&placer->last_cells, places)) {
        diag_out_of_memory(unit->diag);
        return;
    }
    for (Wire wire = 0; wire < count; wire++) {
        ties->names.items[wire] = first + wire;
    }
    add_pins(placer, ties, unit->constants.items, unit->constants.count);
    add_pins(placer, ties, unit->fixed.items, unit->fixed.count);
}

// Its own wires start without cells.
static void forget_instance(Placer *placer, const UnitTies *ties) {
    Cell *own = placer->last_cells.items + builder_wire_count(placer->builder);
    memset(own, 0, ties->names.count * sizeof *own);
}

static void tie_slot(Placer *placer, const Band *band, uint64_t slot, const WireCell *cells,
                     const Wire *names) {
    SlotCursor cursor = band_slot(band, slot);
    for (uint32_t i = 0; i < band->cell_count; i++) {
        Cell cell = slot_next(&cursor);
        if (!cells[i].shift) {
            placer_tie(placer, cell, names[cells[i].wire_plus_one - 1]);
        } else if (band->repeats_top && i + 1 == band->cell_count) {
            Cell above = cell;
            above.row--;
            PLACER_PUSH(placer, &placer->layout->circuit.copies, (Copy){above, cell});
        }
    }
}

static void tie_instance(Placer *placer, UnitTies *ties, Instance instance) {
    if (!ties->names.items) {
        return; // the unit has no wires
    }
    Builder *top = placer->builder;
    const UnitCircuit *unit = &top->units[instance.unit];
    const WireList *edges[] = {&unit->builder.ports, &unit->builder.results};
    for (size_t i = 0, next = instance.first_wire; i < COUNT_OF(edges); i++) {
        for (size_t k = 0; k < edges[i]->count; k++) {
            ties->names.items[edges[i]->items[k]] = top->instance_wires.items[next++];
        }
    }
    forget_instance(placer, ties);
    uint64_t number = ties->tied++;
    for (size_t i = 0; i < ties->runs.count; i++) {
        const Run *run = ties->runs.items[i];
        const Band *band = &run->band;
        uint32_t repeats = ties->tied == unit->instance_count ? run->repeats : 0;
        for (uint32_t k = 0; k < run->count + repeats; k++) {
            size_t item = k < run->count ? k : run->count - 1;
            tie_slot(placer, band, band->used + number * run->count + k,
                     run->cells + item * band->cell_count, ties->names.items);
        }
        if (repeats) {
            builder_charge_site(top, instance.site, (uint64_t)repeats * band->cell_count);
        }
    }
    for (size_t i = 0; i < ties->pins.count; i++) {
        placer_tie(placer, ties->pins.items[i].cell, ties->names.items[ties->pins.items[i].wire]);
    }
}

// Ties one instance on its own, with nothing for its ports and results, and takes that back. The
// caller's wires add at most one copy constraint each.
static uint64_t count_copies(Placer *placer, const UnitTies *ties, const UnitCircuit *unit) {
    Circuit *circuit = &placer->layout->circuit;
    size_t before = circuit->copies.count;
    uint64_t repeated = 0;
    forget_instance(placer, ties);
    for (size_t i = 0; i < ties->runs.count; i++) {
        const Run *run = ties->runs.items[i];
        for (uint32_t k = 0; k < run->count; k++) {
            tie_slot(placer, &run->band, k, run->cells + (size_t)k * run->band.cell_count,
                     ties->names.items);
        }
        repeated += (uint64_t)run->repeats * run->band.cell_count;
    }
    uint64_t each = circuit->copies.count - before + ties->pins.count + unit->builder.ports.count +
                    unit->builder.results.count;
    circuit->copies.count = before;
    return each * unit->instance_count + repeated;
}

static bool reserve_copies(Placer *placer, UnitTies *ties, uint64_t most) {
    Builder *top = placer->builder;
    for (size_t i = 0; i < placer->runs.count; i++) {
        PLACER_PUSH(placer, &ties[placer->runs.items[i].unit].runs, &placer->runs.items[i]);
    }
    uint64_t copies = 0;
    for (size_t i = 0; i < top->unit_count; i++) {
        if (top->units[i].instance_count) {
            prepare_unit(placer, &ties[i], &top->units[i].builder);
            copies += diag_ok(top->diag) ? count_copies(placer, &ties[i], &top->units[i]) : 0;
        }
    }
    if (most && copies > most) {
        return DIAG_FAIL_CODE(top->diag, ASSIGNER_CODE_TOO_LARGE, NOWHERE,
                              "the circuit needs about %" PRIu64
                              " copy constraints but may have %" PRIu64
                              "; raise --max-operations to %" PRIu64,
                              copies, most, divide_up(copies, COPIES_PER_OPERATION));
    }
    Circuit *circuit = &placer->layout->circuit;
    return diag_ok(top->diag) && (VEC_RESERVE(&circuit->copies, circuit->copies.count + copies) ||
                                  diag_out_of_memory(top->diag));
}

void tie_instances(Placer *placer, uint64_t most) {
    Builder *top = placer->builder;
    if (!top->instances.count) {
        return;
    }
    UnitTies *ties = calloc(top->unit_count, sizeof *ties);
    if (!ties) {
        diag_out_of_memory(top->diag);
        return;
    }
    bool fits = reserve_copies(placer, ties, most);
    for (size_t i = 0; fits && i < top->instances.count; i++) {
        tie_instance(placer, &ties[top->instances.items[i].unit], top->instances.items[i]);
    }
    for (size_t i = 0; i < top->unit_count; i++) {
        VEC_FREE(&ties[i].runs);
        VEC_FREE(&ties[i].pins);
        VEC_FREE(&ties[i].names);
    }
    free(ties);
}
