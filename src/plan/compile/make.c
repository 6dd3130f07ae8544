#include "plan/compile/make.h"

#include "plan/format/file_format.h"

static void keep_span(Compiler *compiler, const CellSpan *span) {
    for (size_t i = 0; span->wires && i < span->count; i++) {
        compiler_keep(compiler, span->wires[i]);
    }
    for (size_t i = 0; span->cells && i < span->count; i++) {
        if (span->cells[i].wire_plus_one) {
            compiler_keep(compiler, span->cells[i].wire_plus_one - 1);
        }
    }
}

static void add_span(Compiler *compiler, const CellSpan *span) {
    if (!span->wires && !span->cells && !span->constants) {
        compiler_add_zeros(compiler, span->count);
        return;
    }
    for (size_t i = 0; i < span->count; i++) {
        if (span->wires) {
            compiler_add_wire(compiler, span->wires[i], 0);
        } else if (span->cells && span->cells[i].wire_plus_one) {
            compiler_add_wire(compiler, span->cells[i].wire_plus_one - 1, span->cells[i].shift);
        } else {
            compiler_add_constant(compiler, span->constants ? span->constants[i] : NUM_ZERO);
        }
    }
}

// In the plan's order: the results, and then each file.
static void visit_spans(Compiler *compiler, const PlanSource *source,
                        void (*visit)(Compiler *, const CellSpan *)) {
    visit(compiler, &(CellSpan){source->results->count, .wires = source->results->items});
    for (size_t i = 0; i < source->provers->count; i++) {
        const FileCells *file = source->provers->items[i].cells;
        for (size_t k = 0; k < file->spans.count; k++) {
            visit(compiler, &file->spans.items[k]);
        }
    }
}

static bool compile(Compiler *compiler, const PlanSource *source) {
    visit_spans(compiler, source, keep_span);
    if (!compiler_run(compiler)) {
        return false;
    }
    visit_spans(compiler, source, add_span);
    compiler_end_run(compiler);
    return diag_ok(compiler->diag);
}

static bool assemble(WordList *file, const Compiler *compiler, const Text *description) {
    PlanHeader header = {.version = PLAN_VERSION,
                         .code_words = compiler->code.count,
                         .run_count = compiler->runs.count,
                         .description_size = description->count};
    size_t runs = WORDS_OF(PlanHeader) + compiler->code.count;
    size_t described = runs + compiler->runs.count;
    if (!VEC_RESIZE(file, described + (description->count + 7) / 8)) {
        return diag_out_of_memory(compiler->diag);
    }
    memcpy(header.magic, PLAN_MAGIC, sizeof header.magic);
    memcpy(file->items, &header, sizeof header);
    memcpy(file->items + WORDS_OF(PlanHeader), compiler->code.items, 8 * compiler->code.count);
    memcpy(file->items + runs, compiler->runs.items, 8 * compiler->runs.count);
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
    Compiler compiler = {.steps = source->steps,
                         .field = source->field,
                         .numbers = source->numbers,
                         .input_widths = input_widths,
                         .message_of = messages_find,
                         .message_context = &messages};
    bool done = compiler_begin(&compiler) && compile(&compiler, source);
    if (done) {
        describe_plan(&codec, source, &messages);
        done = !codec.has_failed || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                                              "the program is beyond what a plan can describe");
    }
    done = done && assemble(file, &compiler, &codec.written);
    codec_free(&codec);
    compiler_free(&compiler);
    messages_free(&messages);
    free(input_widths);
    return done;
}
