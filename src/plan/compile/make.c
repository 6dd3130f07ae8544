#include "plan/compile/make.h"

#include "plan/format/file_format.h"

static uint64_t *put_words(uint64_t *at, const WordList *words) {
    if (words->count) {
        memcpy(at, words->items, words->count * sizeof *at);
    }
    return at + words->count;
}

static bool assemble(WordList *file, const CompiledPlan *compiled, const CompiledPlan *printing,
                     const Text *description) {
    PlanHeader header = {.version = PLAN_VERSION,
                         .code_words = printing->unit_code.count + printing->top_code.count +
                                       compiled->unit_code.count + compiled->top_code.count,
                         .run_count = compiled->runs.count,
                         .description_size = description->count};
    if (!VEC_RESIZE(file, WORDS_OF(PlanHeader) + header.code_words + header.run_count +
                              (description->count + 7) / 8)) {
        return diag_out_of_memory(compiled->source->numbers->diag);
    }
    memcpy(header.magic, PLAN_MAGIC, sizeof header.magic);
    memcpy(file->items, &header, sizeof header);
    uint64_t *at = put_words(file->items + WORDS_OF(PlanHeader), &printing->unit_code);
    at = put_words(at, &printing->top_code);
    at = put_words(at, &compiled->unit_code);
    at = put_words(at, &compiled->top_code);
    at = put_words(at, &compiled->runs);
    memcpy(at, description->items, description->count);
    header.checksum = plan_checksum(file->items, file->count);
    memcpy(file->items, &header, sizeof header);
    return true;
}

// Its steps require nothing, so all its calls share one table, of one message.
static bool compile_printing(CompiledPlan *compiled, PlanSource source) {
    source.steps = &source.printing->steps;
    source.units = &source.printing->units;
    source.results = &(WireList){0};
    source.provers = &(ProverList){0};
    Messages messages = {.execution = source.execution, .units = source.units};
    compiled->source = &source;
    bool done = !source.steps->count || plan_compile(compiled, &messages);
    compiled->source = NULL;
    messages_free(&messages);
    return done;
}

bool plan_make(WordList *file, const PlanSource *source) {
    Diag *diag = source->numbers->diag;
    Messages messages = {.execution = source->execution, .units = source->units};
    CompiledPlan compiled = {.source = source};
    CompiledPlan printing = {0};
    Codec codec = {.diag = diag};
    bool done = plan_compile(&compiled, &messages) && compile_printing(&printing, *source);
    if (done) {
        describe_plan(&codec, source, &messages, &compiled.contents, &printing);
        done = !codec.has_failed || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                                              "the program is beyond what a plan can describe");
    }
    done = done && assemble(file, &compiled, &printing, &codec.written);
    codec_free(&codec);
    compiled_plan_free(&compiled);
    compiled_plan_free(&printing);
    messages_free(&messages);
    return done;
}
