#include "interp/hints/host_run.h"

#include "interp/hints/replay.h"

static Diag *diag_of(const Execution *execution) {
    return execution->trace.numbers->diag;
}

static bool append(NumList *list, const NumList *other, HintResult part) {
    bool done = true;
    for (size_t i = 0; done && i < part.count; i++) {
        done = VEC_PUSH(list, other->items[part.first + i]);
    }
    return done;
}

static bool remember(Hints *hints, uint32_t hint, const NumList *outputs, size_t first) {
    if (hint >= hints->results.count && !VEC_RESIZE(&hints->results, (size_t)hint + 1)) {
        return false;
    }
    size_t count = outputs->count - first;
    hints->results.items[hint] = (HintResult){true, hints->outputs.count, count};
    return append(&hints->outputs, outputs, (HintResult){true, first, count});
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
    if (!call || !call->function || arguments->count != host_call_term_count(call)) {
        return DIAG_FAIL(diag_of(execution), ASSIGNER_BAD_INPUT, NOWHERE,
                         "the plan is damaged: it asks for a hint that it does not hold");
    }
    if (hints->recalls && hint < hints->results.count && hints->results.items[hint].has_run) {
        return append(outputs, &hints->outputs, hints->results.items[hint]);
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
    return !hints->remembers || is_shared(call->failures_before) ||
           remember(hints, hint, outputs, first);
}

Advisor hints_advisor(Hints *hints) {
    return (Advisor){
        .numbers = hints->execution->trace.numbers, .run_hint = run_hint, .hint_context = hints};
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
    VEC_FREE(&hints->results);
    VEC_FREE(&hints->outputs);
    text_free(&hints->printed);
}
