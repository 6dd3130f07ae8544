#include "plan/compile/make.h"

#include "plan/format/file_format.h"

static void keep_span(Maker *maker, const CellSpan *span) {
    for (size_t i = 0; span->wires && i < span->count; i++) {
        maker_keep(maker, span->wires[i]);
    }
    for (size_t i = 0; span->cells && i < span->count; i++) {
        if (span->cells[i].wire_plus_one) {
            maker_keep(maker, span->cells[i].wire_plus_one - 1);
        }
    }
}

static void add_span(Maker *maker, const CellSpan *span) {
    if (!span->wires && !span->cells && !span->constants) {
        maker_add_zeros(maker, span->count);
        return;
    }
    for (size_t i = 0; i < span->count; i++) {
        if (span->wires) {
            maker_add_wire(maker, span->wires[i], 0);
        } else if (span->cells && span->cells[i].wire_plus_one) {
            maker_add_wire(maker, span->cells[i].wire_plus_one - 1, span->cells[i].shift);
        } else {
            maker_add_constant(maker, span->constants ? span->constants[i] : NUM_ZERO);
        }
    }
}

// In the plan's order: the results, and then each file.
static void visit_spans(Maker *maker, const PlanSource *source,
                        void (*visit)(Maker *, const CellSpan *)) {
    visit(maker, &(CellSpan){source->results->count, .wires = source->results->items});
    for (size_t i = 0; i < source->provers->count; i++) {
        const FileCells *file = source->provers->items[i].cells;
        for (size_t k = 0; k < file->spans.count; k++) {
            visit(maker, &file->spans.items[k]);
        }
    }
}

static bool compile(Maker *maker, const PlanSource *source) {
    visit_spans(maker, source, keep_span);
    if (!maker_compile(maker)) {
        return false;
    }
    visit_spans(maker, source, add_span);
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
