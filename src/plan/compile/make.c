#include "plan/compile/make.h"

#include "plan/format/file_format.h"

static void keep_wires(Maker *maker, const WireList *wires, size_t first) {
    for (size_t i = first; i < wires->count; i++) {
        maker_keep(maker, wires->items[i]);
    }
}

static void keep_column(Maker *maker, const WireColumn *column) {
    for (size_t row = 0; row < column->count; row++) {
        if (column->items[row].wire_plus_one) {
            maker_keep(maker, column->items[row].wire_plus_one - 1);
        }
    }
}

static void keep_cells(Maker *maker, const PlanSource *source) {
    keep_wires(maker, source->results, 0);
    if (source->r1cs_wires) {
        keep_wires(maker, source->r1cs_wires, 1);
    }
    for (size_t i = 0; i < source->layout_count; i++) {
        const Layout *layout = &source->layouts[i];
        for (size_t kind = 0; kind < COUNT_OF(layout->wire_columns); kind++) {
            for (size_t k = 0; k < layout->wire_columns[kind].count; k++) {
                keep_column(maker, &layout->wire_columns[kind].items[k]);
            }
        }
    }
}

static void add_wires(Maker *maker, const WireList *wires, size_t first) {
    for (size_t i = first; i < wires->count; i++) {
        maker_add_wire(maker, wires->items[i], 0);
    }
}

static void add_wire_column(Maker *maker, const WireColumn *column, uint32_t rows) {
    for (size_t row = 0; row < column->count; row++) {
        WireCell cell = column->items[row];
        if (cell.wire_plus_one) {
            maker_add_wire(maker, cell.wire_plus_one - 1, cell.shift);
        } else {
            maker_add_constant(maker, NUM_ZERO);
        }
    }
    maker_add_zeros(maker, rows - column->count);
}

static void add_fixed_column(Maker *maker, const FixedColumn *column, uint32_t rows) {
    maker_add_zeros(maker, column->first_row);
    for (size_t i = 0; i < column->cells.count; i++) {
        maker_add_constant(maker, column->cells.items[i]);
    }
    maker_add_zeros(maker, rows - column->first_row - column->cells.count);
}

static void add_table(Maker *maker, const Layout *layout) {
    for (size_t kind = 0; kind < COUNT_OF(layout->wire_columns); kind++) {
        for (size_t i = 0; i < layout->wire_columns[kind].count; i++) {
            add_wire_column(maker, &layout->wire_columns[kind].items[i], layout->padded_rows);
        }
    }
    for (size_t kind = 0; kind < COUNT_OF(layout->fixed_columns); kind++) {
        for (size_t i = 0; i < layout->fixed_columns[kind].count; i++) {
            add_fixed_column(maker, &layout->fixed_columns[kind].items[i], layout->padded_rows);
        }
    }
}

static bool compile(Maker *maker, const PlanSource *source) {
    keep_cells(maker, source);
    if (!maker_compile(maker)) {
        return false;
    }
    add_wires(maker, source->results, 0);
    if (source->r1cs_wires) {
        maker_add_constant(maker, NUM_ONE);
        add_wires(maker, source->r1cs_wires, 1);
    }
    for (size_t i = 0; i < source->layout_count; i++) {
        add_table(maker, &source->layouts[i]);
    }
    maker_end_run(maker);
    return diag_ok(maker->diag);
}

static bool assemble(WordList *file, const Maker *maker, const Text *description) {
    PlanHeader header = {.version = PLAN_VERSION,
                         .code_words = maker->code.count,
                         .run_count = maker->runs.count,
                         .description_size = description->count};
    size_t runs = WORDS_OF(PlanHeader) + maker->code.count;
    size_t described = runs + maker->runs.count;
    if (!VEC_RESIZE(file, described + (description->count + 7) / 8)) {
        return diag_out_of_memory(maker->diag);
    }
    memcpy(header.magic, PLAN_MAGIC, sizeof header.magic);
    memcpy(file->items, &header, sizeof header);
    memcpy(file->items + WORDS_OF(PlanHeader), maker->code.items, 8 * maker->code.count);
    memcpy(file->items + runs, maker->runs.items, 8 * maker->runs.count);
    memcpy(file->items + described, description->items, description->count);
    header.checksum = plan_checksum(file->items, file->count);
    memcpy(file->items, &header, sizeof header);
    return true;
}

bool plan_make(WordList *file, const PlanSource *source) {
    const Execution *execution = source->execution;
    Diag *diag = source->numbers->diag;
    uint32_t *input_widths = calloc(execution->inputs.count + 1, sizeof *input_widths);
    if (!input_widths) {
        return diag_out_of_memory(diag);
    }
    for (size_t i = 0; i < execution->inputs.count; i++) {
        input_widths[i] = execution->inputs.items[i].bits;
    }
    Messages messages = {.execution = execution};
    Codec codec = {.diag = diag};
    Maker maker = {.steps = source->steps,
                   .field = source->field,
                   .numbers = source->numbers,
                   .input_widths = input_widths,
                   .message_of = messages_find,
                   .message_context = &messages};
    bool done = maker_begin(&maker) && compile(&maker, source);
    if (done) {
        describe_plan(&codec, source, &messages);
        done = !codec.has_failed || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                                              "the program is beyond what a plan can describe");
    }
    done = done && assemble(file, &maker, &codec.written);
    codec_free(&codec);
    maker_free(&maker);
    messages_free(&messages);
    free(input_widths);
    return done;
}
