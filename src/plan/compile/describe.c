// Gathers a plan's description from an execution.
#include "plan/compile/make.h"

static Diag *diag_of(const Messages *messages) {
    return messages->execution->trace.numbers->diag;
}

// A loop fails in the same words on each round, and those are worked out only once.
static uint64_t key_of(Messages *messages, uint32_t number) {
    const Execution *execution = messages->execution;
    if (number >= execution->failures.count) {
        return 0;
    }
    Failure failure = execution->failures.items[number];
    while (messages->site_hashes.count <= failure.site && failure.site != IR_NONE) {
        Site site = execution->sites.items[messages->site_hashes.count];
        uint64_t hash = site.caller == IR_NONE ? 0 : messages->site_hashes.items[site.caller];
        hash = hash_mix(hash_mix(hash, (uintptr_t)site.instruction), (uintptr_t)site.function);
        if (!VEC_PUSH(&messages->site_hashes, hash)) {
            return diag_out_of_memory(diag_of(messages));
        }
    }
    return hash_mix(failure.site == IR_NONE ? 0 : messages->site_hashes.items[failure.site],
                    hash_bytes(failure.cause, strlen(failure.cause)));
}

static bool copy_message(Message *message, const Diag *report, Arena *arena) {
    *message = (Message){.status = report->status};
    message->lines.items = ARENA_NEW(arena, assigner_diagnostic, report->count);
    bool done = message->lines.items != NULL;
    for (size_t i = 0; done && i < report->count; i++) {
        assigner_diagnostic line = diag_get(report, i);
        const char *file = line.place.file;
        line.place.file = file ? arena_text(arena, file, strlen(file)) : NULL;
        line.text = arena_text(arena, line.text, strlen(line.text));
        message->lines.items[message->lines.count++] = line;
        done = line.text && (!file || line.place.file);
    }
    return done;
}

static uint32_t add_message(Messages *messages, const Diag *report) {
    KnownMessage added = {report->message, (uint32_t)messages->messages.count};
    const KnownMessage *known = INTERN_FIND(&messages->texts, &added, text, text);
    if (known) {
        return known->message;
    }
    Message message;
    added.text = arena_text(&messages->arena, report->message, strlen(report->message));
    if (!added.text || !copy_message(&message, report, &messages->arena) ||
        !VEC_PUSH(&messages->messages, message) || !INTERN(&messages->texts, &added, text, text)) {
        diag_out_of_memory(diag_of(messages));
    }
    return added.message;
}

uint32_t messages_find(void *messages, uint32_t failure) {
    Messages *self = messages;
    KnownFailure added = {.key = key_of(self, failure)};
    const KnownFailure *known = INTERN_FIND(&self->failures, &added, key, key);
    if (known) {
        return known->message;
    }
    Diag report = {0};
    execution_report(self->execution, failure, &report);
    added.message = add_message(self, &report);
    if (!INTERN(&self->failures, &added, key, key)) {
        diag_out_of_memory(diag_of(self));
    }
    return added.message;
}

static bool fail_alike(const Execution *execution, uint64_t first, uint64_t other, uint32_t count) {
    bool are_alike = (first > other ? first : other) + count <= execution->failures.count;
    for (uint32_t i = 0; are_alike && i < count; i++) {
        Failure a = execution->failures.items[first + i];
        Failure b = execution->failures.items[other + i];
        are_alike = a.cause == b.cause && a.site == b.site && a.status == b.status;
    }
    return are_alike;
}

static uint32_t add_table(Messages *messages, uint32_t first_failure, uint32_t count) {
    KnownTable added = {.key = count, .first = (uint32_t)messages->tables.count};
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t message =
            messages_find(messages, i < count ? first_failure + i : FAILURE_INTERNAL);
        added.key = hash_mix(added.key, message);
        if (!VEC_PUSH(&messages->tables, message)) {
            return diag_out_of_memory(diag_of(messages));
        }
    }
    const KnownTable *known = INTERN(&messages->known_tables, &added, key, key);
    if (!known) {
        return diag_out_of_memory(diag_of(messages));
    }
    const uint32_t *tables = messages->tables.items;
    if (known->first == added.first ||
        memcmp(tables + known->first, tables + added.first, (count + 1UL) * sizeof *tables) != 0) {
        return added.first;
    }
    messages->tables.count = added.first;
    return known->first;
}

uint32_t messages_find_table(void *messages, UnitCall call) {
    Messages *self = messages;
    if (!self->latest.count && !VEC_RESIZE(&self->latest, self->units->count)) {
        return diag_out_of_memory(diag_of(self));
    }
    uint32_t count = self->units->items[call.unit].failure_count;
    LatestCall *latest = &self->latest.items[call.unit];
    if (!latest->is_known ||
        !fail_alike(self->execution, latest->first_failure, call.first_failure, count)) {
        *latest =
            (LatestCall){true, call.first_failure, add_table(self, call.first_failure, count)};
    }
    return latest->first_message;
}

void messages_free(Messages *messages) {
    arena_free(&messages->arena);
    VEC_FREE(&messages->site_hashes);
    INTERN_FREE(&messages->failures);
    INTERN_FREE(&messages->texts);
    VEC_FREE(&messages->messages);
    VEC_FREE(&messages->tables);
    INTERN_FREE(&messages->known_tables);
    VEC_FREE(&messages->latest);
}

static bool describe_files(Description *description, const PlanSource *source) {
    description->is_r1cs = source->is_r1cs;
    bool done = true;
    for (size_t i = 0; done && i < source->provers->count; i++) {
        done = VEC_PUSH(&description->files, source->provers->items[i].cells->shape);
    }
    return done;
}

static bool describe_inputs(Description *description, const Execution *execution, Arena *arena) {
    const InterpJob *job = &execution->job;
    uint32_t count = job->entry->parameter_count;
    IrParameter *parameters = ARENA_NEW(arena, IrParameter, count);
    uint64_t *counts = ARENA_NEW(arena, uint64_t, count);
    description->is_string = ARENA_NEW(arena, bool, count);
    bool done = parameters && counts && description->is_string;
    for (uint32_t i = 0; done && i < count; i++) {
        IrParameter *parameter = &parameters[i];
        *parameter = job->entry->parameters[i];
        if (parameter->type->kind == IR_TYPE_POINTER && !parameter->byval && !parameter->sret) {
            parameter->pointee = job->arguments[i].type;
        }
        counts[i] = job->arguments[i].count;
        description->is_string[i] = job->arguments[i].is_string;
    }
    description->entry = *job->entry;
    description->entry.parameters = parameters;
    description->counts = counts;
    description->byte_type = job->module->byte_type;
    description->leaf_count = job->leaf_count;
    for (size_t i = 0; done && i < job->leaf_count; i++) {
        done = !execution->is_pinned[i] ||
               VEC_PUSH(&description->pinned, (PinnedLeaf){i, job->public_values[i]});
    }
    return done;
}

#define BORROW(vec, other) ((vec).items = (other).items, (vec).count = (other).count)

bool describe_circuit(Description *description, const PlanSource *source, Arena *arena) {
    *description = (Description){.modulus = num_from_mpz(source->numbers, source->field->modulus)};
    BORROW(description->parts, source->execution->inputs);
    BORROW(description->results, source->execution->results);
    return describe_files(description, source) &&
           describe_inputs(description, source->execution, arena);
}

void describe_free(Description *description) {
    VEC_FREE(&description->files);
    VEC_FREE(&description->pinned);
}

void describe_plan(Codec *codec, const PlanSource *source, const Messages *messages,
                   const PlanContents *contents, const CompiledPlan *printing) {
    Arena arena = {0};
    Description description;
    bool is_gathered =
        describe_circuit(&description, source, &arena) || diag_out_of_memory(codec->diag);
    BORROW(description.messages, messages->messages);
    description.contents = *contents;
    BORROW(description.contents.message_tables, messages->tables);
    if (codec_require(codec,
                      is_gathered && describe_host_calls(&description.host, source, &arena))) {
        description.host.printing_words = printing->unit_code.count + printing->top_code.count;
        description.host.printing_units = printing->contents.units;
        codec_description(codec, &description);
    }
    describe_free(&description);
    arena_free(&arena);
}
