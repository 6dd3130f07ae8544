#include "interp/hints/host_run.h"

#include "interp/hints/replay.h"

static Diag *diag_of(const Execution *execution) {
    return execution->trace.numbers->diag;
}

static bool append(NumList *list, const NumList *other, size_t first, size_t count) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = VEC_PUSH(list, other->items[first + i]);
    }
    return done;
}

// Keeps the numbers from `first` on.
static bool remember(Hints *hints, Remembered run, const NumList *numbers, size_t first) {
    run.first = hints->values.count;
    run.count = numbers->count - first;
    return append(&hints->values, numbers, first, run.count) &&
           INTERN(&hints->runs, &run, hash, call);
}

// Equal numbers of one pool are equal words.
static uint64_t hash_arguments(const NumList *arguments) {
    return hash_bytes(arguments->items, arguments->count * sizeof(Num)) | 1;
}

static const Remembered *recall(const Hints *hints, Remembered key, const NumList *arguments) {
    const Remembered *run = INTERN_FIND(&hints->runs, &key, hash, call);
    for (size_t i = 0; run && key.hash && i < arguments->count; i++) {
        if (!num_equal(hints->values.items[run->first - arguments->count + i],
                       arguments->items[i])) {
            return NULL;
        }
    }
    return run;
}

// A hint in a unit serves all its calls, wherever they were inlined. Its number says only when it
// first ran, so its error has no place among those of the others.
static bool is_shared(uint32_t failures_before) {
    return failures_before == FAILURE_INTERNAL;
}

// A hint may fail only because the program had failed before it, so its error has to wait.
static bool run_hint(void *context, uint32_t hint, const NumList *arguments, NumList *outputs) {
    Hints *hints = context;
    Execution *execution = hints->execution;
    const HostCall *call =
        hint < execution->host_calls.count ? execution->host_calls.items[hint] : NULL;
    if (!call || arguments->count != host_call_term_count(call)) {
        return DIAG_FAIL(diag_of(execution), ASSIGNER_BAD_INPUT, NOWHERE,
                         "the plan is damaged: it asks for a hint that it does not hold");
    }
    Remembered key = {.call = hint};
    if (call->print) {
        return remember(hints, key, arguments, 0);
    }
    key.hash = is_shared(call->failures_before) ? hash_arguments(arguments) : 0;
    const Remembered *known = recall(hints, key, arguments);
    if (known) {
        return append(outputs, &hints->values, known->first, known->count);
    }
    bool has_ended = !diag_ok(&hints->error) && !is_shared(hints->failures_before);
    if (!diag_ok(diag_of(execution)) || (has_ended && hint >= hints->failed_hint)) {
        return true;
    }
    size_t first = outputs->count;
    if (!host_call_replay(execution, call, arguments->items, outputs, &hints->printed)) {
        // A shared hint that meets a limit gives no answer, which fails the check that follows it.
        // That is no fault of the inputs, so the limit comes before every failure.
        bool is_cut_short =
            is_shared(call->failures_before) && diag_of(execution)->status != ASSIGNER_FAILED;
        if (diag_ok(&hints->error) || !is_shared(call->failures_before) || is_cut_short) {
            hints->error = *diag_of(execution);
            hints->failed_hint = hint;
            hints->failures_before = is_cut_short ? 0 : call->failures_before;
        }
        *diag_of(execution) = (Diag){0};
    }
    return !hints->remembers ||
           (append(&hints->values, arguments, 0, key.hash ? arguments->count : 0) &&
            remember(hints, key, outputs, first));
}

Advisor hints_advisor(Hints *hints) {
    return (Advisor){
        .numbers = hints->execution->trace.numbers, .run_hint = run_hint, .hint_context = hints};
}

void hints_print(const Hints *hints, uint32_t failure, assigner_printer printer) {
    Execution *execution = hints->execution;
    bool hint_failed_first = !diag_ok(&hints->error) && hints->failures_before <= failure;
    size_t end = hint_failed_first ? hints->failed_hint : execution->host_calls.count;
    Text printed = {0};
    for (uint32_t i = 0; i < end && diag_ok(diag_of(execution)); i++) {
        const HostCall *call = execution->host_calls.items[i];
        const Remembered *run = INTERN_FIND(&hints->runs, &(Remembered){.call = i}, hash, call);
        if (!run || !call->print || call->failures_before > failure) {
            continue;
        }
        printed.count = 0;
        if (host_call_replay(execution, call, hints->values.items + run->first, NULL, &printed) &&
            printer.write && printed.count) {
            printer.write(printer.context, printed.items, printed.count);
        }
    }
    text_free(&printed);
}

bool hints_report(const Hints *hints, uint32_t failure) {
    Diag *diag = diag_of(hints->execution);
    bool is_first = diag_ok(diag) && !diag_ok(&hints->error) && hints->failures_before <= failure;
    if (is_first) {
        *diag = hints->error;
    }
    return is_first;
}

void hints_free(Hints *hints) {
    INTERN_FREE(&hints->runs);
    VEC_FREE(&hints->values);
    text_free(&hints->printed);
}
