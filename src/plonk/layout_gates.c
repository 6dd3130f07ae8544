// Places the templates one below another. A gate's cells run left to right and then down.
#include "plonk/layout_placer.h"

#define NO_NODE UINT32_MAX

typedef struct {
    Placer *placer;
    const Template *template;
    uint32_t first_column;
    uint32_t columns;
    uint32_t first_cell;   // of the instance in hand
    uint32_t next_varying; // the cell of its next coefficient
    size_t next_slot;
} GateWriter;

static Cell gate_cell(const GateWriter *writer, uint32_t cell, uint32_t row) {
    uint32_t position = writer->first_cell + cell;
    return cell_at(COLUMN_WITNESS, writer->first_column + position % writer->columns,
                   row + position / writer->columns);
}

static bool is_term(Slot slot) {
    return slot.role == SLOT_FACTOR_TERM || slot.role == SLOT_REST_TERM;
}

// Adds the next linear combination to `sum`.
static uint32_t write_linear(GateWriter *writer, uint32_t sum) {
    const Template *template = writer->template;
    do {
        Slot slot = template->slots.items[writer->next_slot];
        bool varies = template->varies.items[writer->next_slot++];
        Cell factors[2];
        uint32_t count = 0;
        if (varies) {
            factors[count++] = gate_cell(writer, writer->next_varying++, 0);
        }
        if (is_term(slot)) {
            factors[count++] = gate_cell(writer, slot.cell, 0);
        }
        if (count || !num_is(slot.coefficient, 0)) {
            uint32_t term =
                placer_term(writer->placer, varies ? NUM_ONE : slot.coefficient, factors, count);
            sum = sum == NO_NODE ? term : placer_binary(writer->placer, EXPR_ADD, sum, term);
        }
    } while (writer->next_slot < template->slots.count &&
             is_term(template->slots.items[writer->next_slot]));
    return sum == NO_NODE ? placer_term(writer->placer, NUM_ZERO, NULL, 0) : sum;
}

static void write_instance(GateWriter *writer) {
    const Template *template = writer->template;
    writer->next_varying = template->wire_count;
    for (writer->next_slot = 0; writer->next_slot < template->slots.count;) {
        uint32_t product = NO_NODE;
        if (template->slots.items[writer->next_slot].role == SLOT_LEFT) {
            uint32_t left = write_linear(writer, NO_NODE);
            product = placer_binary(writer->placer, EXPR_MUL, left, write_linear(writer, NO_NODE));
        }
        write_linear(writer, product);
        placer_end_expression(writer->placer);
    }
}

// A gate belongs to the newest of its wires.
static void charge_instance(Builder *builder, const Template *template, const Wire *wires) {
    Wire newest = 0;
    for (uint32_t cell = 0; builder->costs && cell < template->wire_count; cell++) {
        newest = wires[cell] > newest ? wires[cell] : newest;
    }
    builder_charge(builder, newest, template->cell_count);
}

// Returns the row after the last.
static uint32_t place_template(GateWriter *writer, uint32_t row) {
    Placer *placer = writer->placer;
    Circuit *circuit = &placer->layout->circuit;
    const Template *template = writer->template;
    Packing packing = template_packing(template, writer->columns);
    Gate gate = {placer_add_columns(placer, COLUMN_SELECTOR, 1),
                 {(uint32_t)circuit->expressions.count, 0}};
    for (uint32_t i = 0; i < packing.instances; i++) {
        writer->first_cell = i * template->cell_count;
        write_instance(writer);
    }
    gate.constraints.count = (uint32_t)circuit->expressions.count - gate.constraints.first;
    PLACER_PUSH(placer, &circuit->gates, gate);
    size_t last = template->cells.count - template->cell_count;
    size_t next = 0;
    for (uint64_t placed = 0; placed < packing.gates; placed++, row += packing.height) {
        placer_set_fixed(placer, cell_at(COLUMN_SELECTOR, gate.selector, row), NUM_ONE);
        for (uint32_t i = 0; i < packing.instances; i++, next += template->cell_count) {
            // The last instance repeats to fill its gate.
            const Wire *wires = template->cells.items + (next < last ? next : last);
            writer->first_cell = i * template->cell_count;
            charge_instance(placer->builder, template, wires);
            for (uint32_t cell = 0; cell < template->cell_count; cell++) {
                placer_set_wire(placer, gate_cell(writer, cell, row), wires[cell], 0);
            }
        }
    }
    return row;
}

void place_gates(Placer *placer, const Templates *templates, Region region) {
    GateWriter writer = {.placer = placer,
                         .first_column = placer_add_columns(placer, COLUMN_WITNESS, region.lanes),
                         .columns = region.lanes};
    uint32_t row = 0;
    for (size_t i = 0; region.lanes && i < templates->count; i++) {
        writer.template = &templates->items[i];
        row = place_template(&writer, row);
    }
}
