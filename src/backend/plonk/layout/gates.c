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

static void place_in_top(Placer *placer, Band *band, const Template *template, uint64_t instance) {
    const Wire *wires = template->cells.items + instance * template->cell_count;
    SlotCursor cursor = band_slot(band, band->used++);
    if (placer->builder->costs) {
        Wire payer = paying_wire(template, instance);
        builder_charge(placer->builder, payer, template->cell_count);
        SlotCursor charged = cursor;
        for (uint32_t i = 0; i < template->cell_count; i++) {
            placer_set_payer(placer, slot_next(&charged), payer);
        }
    }
    for (uint32_t i = 0; i < template->cell_count; i++) {
        placer_set_wire(placer, slot_next(&cursor), wires[i], 0);
    }
}

// `first` is the share's first instance of the template.
static void place_in_unit(Placer *placer, Band *band, const Template *template, Share share,
                          size_t first) {
    Body body = body_at(placer->builder, share.body);
    size_t length = (size_t)share.count * template->cell_count;
    WireCell *cells = placer_allocate(placer, length, sizeof *cells);
    WireCell *payers = body.builder->costs ? placer_allocate(placer, length, sizeof *payers) : NULL;
    for (size_t i = 0; cells && i < length; i++) {
        cells[i].wire_plus_one = template->cells.items[first * template->cell_count + i] + 1;
    }
    for (size_t i = 0; payers && i < share.count; i++) {
        Wire payer = paying_wire(template, first + i);
        builder_charge(body.builder, payer, template->cell_count);
        for (uint32_t cell = 0; cell < template->cell_count; cell++) {
            payers[i * template->cell_count + cell].wire_plus_one = payer + 1;
        }
    }
    place_run(placer, band,
              (Run){.unit = body.unit, .count = share.count, .cells = cells, .payers = payers});
}

// The last instance repeats to fill its gate.
static void place_shares(Placer *placer, Band *band, const Template *template) {
    size_t next = 0;
    for (size_t i = 0; i < template->shares.count; i++) {
        Share share = template->shares.items[i];
        if (share.body) {
            place_in_unit(placer, band, template, share, next);
        }
        for (uint32_t k = 0; !share.body && k < share.count; k++) {
            place_in_top(placer, band, template, k);
        }
        next += share.count;
    }
    if (VEC_LAST(&template->shares).body) {
        fill_last_group(placer, band);
    }
    while (band->used % band->slots) {
        place_in_top(placer, band, template, next - 1);
    }
}

static void place_template(Placer *placer, Band *band, const Template *template) {
    Circuit *circuit = &placer->layout->circuit;
    Gate gate = {placer_add_columns(placer, COLUMN_SELECTOR, 1),
                 {(uint32_t)circuit->expressions.count, 0}};
    Frame frame = {band->first_column, band->columns, 0};
    for (; frame.first_cell < band->slots * band->cell_count;
         frame.first_cell += band->cell_count) {
        place_constraints(placer, template, frame);
    }
    gate.constraints.count = (uint32_t)circuit->expressions.count - gate.constraints.first;
    PLACER_PUSH(placer, &circuit->gates, gate);
    place_shares(placer, band, template);
    const Num on = NUM_ONE;
    placer_repeat(placer, cell_at(COLUMN_SELECTOR, gate.selector, band->first_row), &on, 1,
                  band->height - 1, band_groups(band));
}

void place_gates(Placer *placer, const Templates *templates, Strip strip) {
    uint32_t first_column = placer_add_columns(placer, COLUMN_WITNESS, strip.lanes);
    if (placer->builder->costs && !VEC_RESIZE(&placer->layout->payer_columns, strip.lanes)) {
        diag_out_of_memory(placer->builder->diag);
    }
    uint32_t row = 0;
    for (size_t i = 0; strip.lanes && i < templates->count && diag_ok(placer->builder->diag); i++) {
        const Template *template = &templates->items[i];
        Packing packing = template_packing(template, strip.lanes, strip.term_price);
        Band band = {.first_column = first_column,
                     .first_row = row,
                     .columns = strip.lanes,
                     .height = packing.height,
                     .slots = packing.instances,
                     .cell_count = template->cell_count};
        place_template(placer, &band, template);
        row += band_groups(&band) * band.height;
    }
}
