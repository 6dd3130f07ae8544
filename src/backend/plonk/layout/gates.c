// Places the templates one below another. A gate's cells run left to right and then down.
#include "backend/plonk/layout/placer.h"

// A gate belongs to the newest of its wires, and the general gate to the equation that it spells.
static Wire paying_wire(const Template *template, uint64_t instance) {
    if (instance < template->origins.count) {
        return template->origins.items[instance];
    }
    const Wire *wires = template->cells.items + instance * template->cell_count;
    Wire newest = 0;
    for (uint32_t cell = 0; cell < template->wire_cells; cell++) {
        newest = wires[cell] > newest ? wires[cell] : newest;
    }
    return newest;
}

static void charge_cells(Placer *placer, Wire wire, size_t first, uint32_t count) {
    WireList *charged = &placer->layout->charged;
    builder_charge(placer->builder, wire, count);
    if (!VEC_RESIZE(charged, first + count)) {
        diag_out_of_memory(placer->builder->diag);
        return;
    }
    for (size_t cell = first; cell < charged->count; cell++) {
        charged->items[cell] = wire;
    }
}

static void place_instance(Placer *placer, const Template *template, uint64_t instance, Frame frame,
                           uint32_t row) {
    const Wire *wires = template->cells.items + instance * template->cell_count;
    if (placer->builder->costs) {
        charge_cells(placer, paying_wire(template, instance),
                     (size_t)row * frame.columns + frame.first_cell, template->cell_count);
    }
    Cell cell = frame_cell(frame, 0);
    uint32_t column = cell.column;
    row += (uint32_t)cell.row;
    for (uint32_t i = 0; i < template->cell_count; i++) {
        placer_set_wire(placer, cell_at(COLUMN_WITNESS, column, row), wires[i], 0);
        if (++column == frame.first_column + frame.columns) {
            column = frame.first_column;
            row++;
        }
    }
}

// Returns the row after the last.
static uint32_t place_template(Placer *placer, const Template *template, Packing packing,
                               Frame frame, uint32_t row) {
    Circuit *circuit = &placer->layout->circuit;
    Gate gate = {placer_add_columns(placer, COLUMN_SELECTOR, 1),
                 {(uint32_t)circuit->expressions.count, 0}};
    for (uint32_t i = 0; i < packing.instances; i++) {
        frame.first_cell = i * template->cell_count;
        place_constraints(placer, template, frame);
    }
    gate.constraints.count = (uint32_t)circuit->expressions.count - gate.constraints.first;
    PLACER_PUSH(placer, &circuit->gates, gate);
    uint64_t last = template->instances - 1;
    uint64_t next = 0;
    for (uint64_t placed = 0; placed < packing.gates; placed++, row += packing.height) {
        placer_set_fixed(placer, cell_at(COLUMN_SELECTOR, gate.selector, row), NUM_ONE);
        for (uint32_t i = 0; i < packing.instances; i++, next++) {
            frame.first_cell = i * template->cell_count;
            // The last instance repeats to fill its gate.
            place_instance(placer, template, next < last ? next : last, frame, row);
        }
    }
    return row;
}

void place_gates(Placer *placer, const Templates *templates, Strip strip) {
    Frame frame = {placer_add_columns(placer, COLUMN_WITNESS, strip.lanes), strip.lanes, 0};
    uint32_t row = 0;
    for (size_t i = 0; strip.lanes && i < templates->count; i++) {
        const Template *template = &templates->items[i];
        Packing packing = template_packing(template, strip.lanes, strip.term_price);
        row = place_template(placer, template, packing, frame, row);
    }
}
