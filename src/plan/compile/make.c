#include "plan/compile/make.h"

#include "plan/format/file_format.h"

static uint64_t *put_words(uint64_t *at, const WordList *words) {
    if (words->count) {
        memcpy(at, words->items, words->count * sizeof *at);
    }
    return at + words->count;
}

static bool assemble(WordList *file, const CompiledPlan *compiled, const Text *description) {
    PlanHeader header = {.version = PLAN_VERSION,
                         .code_words = compiled->unit_code.count + compiled->top_code.count,
                         .run_count = compiled->runs.count,
                         .description_size = description->count};
    if (!VEC_RESIZE(file, WORDS_OF(PlanHeader) + header.code_words + header.run_count +
                              (description->count + 7) / 8)) {
        return diag_out_of_memory(compiled->source->numbers->diag);
    }
    memcpy(header.magic, PLAN_MAGIC, sizeof header.magic);
    memcpy(file->items, &header, sizeof header);
    uint64_t *at = put_words(file->items + WORDS_OF(PlanHeader), &compiled->unit_code);
    at = put_words(at, &compiled->top_code);
    at = put_words(at, &compiled->runs);
    memcpy(at, description->items, description->count);
    header.checksum = plan_checksum(file->items, file->count);
    memcpy(file->items, &header, sizeof header);
    return true;
}

bool plan_make(WordList *file, const PlanSource *source) {
    Diag *diag = source->numbers->diag;
    Messages messages = {.execution = source->execution, .units = source->units};
    CompiledPlan compiled = {.source = source};
    Codec codec = {.diag = diag};
    bool done = plan_compile(&compiled, &messages);
    if (done) {
        describe_plan(&codec, source, &messages, &compiled.contents);
        done = !codec.has_failed || DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                                              "the program is beyond what a plan can describe");
    }
    done = done && assemble(file, &compiled, &codec.written);
    codec_free(&codec);
    compiled_plan_free(&compiled);
    messages_free(&messages);
    return done;
}
